# One process on SQLite:        docker compose up -d
# Two processes on PostgreSQL:  docker compose --profile sharded up -d shard-0 shard-1
x-bot: &bot
  build: .
  # Without this, `up` would run the image that it built before the code changed.
  pull_policy: build
  # All of .env, so that the bot can name a setting that is misspelt.
  env_file: [{ path: .env, required: false }]
  restart: unless-stopped

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
  DISCORD_API_URL: ${DISCORD_API_URL:-}
  CONTACT: ${CONTACT:-}
  LOG_LEVEL: ${LOG_LEVEL:-}
  PICTURES: ${PICTURES:-}
  STRATEGIES_DIR: ${STRATEGIES_DIR:-}

x-shard-settings: &shard-settings
  <<: *settings
  DATABASE_URL: postgresql://rps@postgres/rps
  # Outside the URL, a password may hold any character.
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  # Shard 0 makes the daily backups. Both need the folder, since either may be the first to find an old or a lost store.
  BACKUP_DIR: ${BACKUP_DIR:-data/backups}
  BACKUP_KEEP: ${BACKUP_KEEP:-}
  SHARD_COUNT: "2"

x-shard: &shard
  <<: *bot
  profiles: [sharded]
  volumes:
    - shard-data:/app/data
  depends_on:
    postgres:
      condition: service_healthy

services:
  bot:
    <<: *bot
    environment:
      <<: *settings
      DATABASE_URL: ${DATABASE_URL:-}
      BACKUP_DIR: ${BACKUP_DIR:-}
      BACKUP_KEEP: ${BACKUP_KEEP:-}
    volumes:
      - data:/app/data

  shard-0:
    <<: *shard
    environment:
      <<: *shard-settings
      SHARD_IDS: "0"

  shard-1:
    <<: *shard
    environment:
      <<: *shard-settings
      SHARD_IDS: "1"
    # Discord lets one shard log in every five seconds, so this one waits for the first.
    depends_on:
      shard-0:
        condition: service_healthy

  # It publishes no port, so only the shards can reach it.
  postgres:
    image: postgres:17
    profiles: [sharded]
    restart: unless-stopped
    environment:
      POSTGRES_USER: rps
      # With none, this image refuses to make a database, and says so.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, rps]
      interval: 5s

volumes:
  data:
  shard-data:
  postgres:
