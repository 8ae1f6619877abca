import os
import re
import subprocess
import time
from pathlib import Path

COMPOSE = (Path(__file__).parents[2] / "deploy/compose.yaml").read_text("utf-8")


def test_a_container_that_restarts_at_once_waits_two_minutes_first(tmp_path):
    script = re.search(r"- \|\n((?: {8}.*\n)+)", COMPOSE)[1].replace("$$", "$")
    for name in ("sleep", "margrave"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@"\n')
        (tmp_path / name).chmod(0o755)
    env = {"TMPDIR": str(tmp_path), "PATH": f"{tmp_path}:{os.defpath}"}

    def start():
        command = ["/bin/sh", "-c", script, "margrave", "run"]
        return subprocess.run(command, env=env, capture_output=True, text=True).stdout.splitlines()

    assert start() == ["margrave run"]
    assert start() == ["sleep 120", "margrave run"]
    os.utime(tmp_path / "margrave-started", (time.time() - 125,) * 2)
    assert start() == ["margrave run"]
