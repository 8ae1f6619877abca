# From the root of the clone, with DISCORD_TOKEN in .env: docker compose -f deploy/compose.yaml up -d
name: margrave

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    volumes:
      - data:/data
      - backups:/backups
    # Discord resets the token of a bot that logs in 1,000 times in a day, and Docker has no setting
    # for a pause between restarts. So a start within two minutes of the last one waits that long.
    entrypoint:
      - sh
      - -c
      - |
        started="$${TMPDIR:-/tmp}/margrave-started"
        if [ -n "$$(find "$$started" -mmin -2 2>/dev/null)" ]; then
          echo "Margrave started less than two minutes ago. Waiting before the next start." >&2
          sleep 120
        fi
        touch "$$started"
        exec margrave "$$@"
      - margrave
    command: [run]
    init: true
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
  backups:
