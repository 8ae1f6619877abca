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
    init: true
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
