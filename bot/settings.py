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

ENV_FILES = (Path(".env"), Path(".env.txt"))
"""The first that exists is read. Notepad adds the ending unasked, and Explorer hides it."""
_WRAPPING = " \t\r\n\"'“”‘’<>"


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
    commands_per_minute: PositiveInt = 300
    games_per_server: PositiveInt = 50
    health_port: Annotated[int, Field(ge=1, le=65535)] | None = None
    health_host: str = "127.0.0.1"

    @field_validator("discord_token", mode="before")
    @classmethod
    def _unwrap(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        token = value.strip(_WRAPPING).removeprefix("Bot ").strip()
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("a token has no spaces or accents. Copy it again")
        return token or None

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


def env_file() -> Path | None:
    return next((file for file in ENV_FILES if file.is_file()), None)


def load_settings() -> Settings:
    file = env_file()
    try:
        return Settings(_env_file=file, _env_file_encoding=_encoding_of(file) if file else None)
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "save it as UTF-8"
        raise SettingsError(f"{file} cannot be read: {cause}.") from None
    except ValidationError as invalid:
        # Not the error's own text, which quotes the values, and so could quote the token.
        problems = (
            (f"{str(error['loc'][0]).upper()}: " if error["loc"] else "")
            + error["msg"].removeprefix("Value error, ")
            for error in invalid.errors()
        )
        raise SettingsError(f"{'; '.join(problems)}.") from None


def _encoding_of(file: Path) -> str:
    """Notepad and PowerShell save with a byte order mark, as UTF-16, or in a Windows code page."""
    data = file.read_bytes()
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "latin-1" if re.search(rb"[\x81\x8d\x8f\x90\x9d]", data) else "cp1252"
    return "utf-8-sig"
