"""Settings, from the environment or a `.env` file."""

import io
import os
import re
from pathlib import Path
from typing import Annotated, Any, Self

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import (
    Field,
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from rulesets.kernel.files.decoding import text_of

ENV_FILES = (Path(".env"), Path(".env.txt"))
"""The first that exists is read. Notepad adds the ending unasked, and Explorer hides it."""
_WRAPPING = " \t\r\n\"'“”‘’<>"


class SettingsError(Exception):
    """A setting is wrong. The message names it."""


def data_folder() -> Path:
    return user_data_path("margrave", appauthor=False)


def _default_database() -> str:
    return f"sqlite:///{data_folder() / 'margrave.db'}"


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
    backups_kept: NonNegativeInt | None = None
    backup_folder: Path | None = None
    erase_after_days: PositiveInt = 90
    map_cache_mb: NonNegativeInt = 2000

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
        return Settings(**_written_in(file) if file else {})
    except OSError as error:
        raise SettingsError(f"{file} cannot be read: {error.strerror}.") from None
    except ValidationError as invalid:
        # Not the error's own text, which quotes the values, and so could quote the token.
        problems = (
            (f"{str(error['loc'][0]).upper()}: " if error["loc"] else "")
            + error["msg"].removeprefix("Value error, ")
            for error in invalid.errors()
        )
        raise SettingsError(f"{'; '.join(problems)}.") from None


def _written_in(file: Path) -> dict[str, Any]:
    """The file's settings, less those that the environment gives, which come first."""
    if (text := text_of(file.read_bytes())) is None:
        raise SettingsError(f"{file} cannot be read: save it as UTF-8.")
    written = dotenv_values(stream=io.StringIO(text, newline=None))
    wanted = Settings.model_fields.keys() - {name.lower() for name, v in os.environ.items() if v}
    return {name.lower(): v for name, v in written.items() if v and name.lower() in wanted}
