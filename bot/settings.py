"""Settings, from the environment or a `.env` file."""

import re
from pathlib import Path
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import (
    Field,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

ENV_FILE = Path(".env")


class SettingsError(Exception):
    """A setting is wrong. The message names it."""


def _default_database() -> str:
    return f"sqlite:///{user_data_path('margrave', appauthor=False) / 'margrave.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    extra_font: Path | None = None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return re.findall(r"[^\s,\[\]]+", value) if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and not self.shard_count:
            raise ValueError("SHARD_IDS needs SHARD_COUNT")
        if any(not 0 <= shard < (self.shard_count or 0) for shard in self.shard_ids or ()):
            raise ValueError("SHARD_IDS must be from 0 to one less than SHARD_COUNT")
        return self


def load_settings() -> Settings:
    try:
        return Settings(_env_file=ENV_FILE, _env_file_encoding=_encoding_of(ENV_FILE))
    except ValidationError as invalid:
        # Not the error's own text, which quotes the values, and so could quote the token.
        problems = (
            f"{str(error['loc'][0]).upper()}: {error['msg']}"
            if error["loc"]
            else error["msg"].removeprefix("Value error, ")
            for error in invalid.errors()
        )
        raise SettingsError(f"{'; '.join(problems)}.") from None


def _encoding_of(file: Path) -> str:
    """Notepad and PowerShell save with a byte order mark, as UTF-16, or in a Windows code page."""
    data = file.read_bytes() if file.is_file() else b""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"
