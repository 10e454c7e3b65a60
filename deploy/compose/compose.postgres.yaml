# Adds PostgreSQL:
#
#   docker compose -f compose.yaml -f compose.postgres.yaml up --detach
services:
  adrbot:
    environment:
      ADRBOT_DATABASE_URL: postgres://adrbot@postgres/adrbot?sslmode=disable
      # Outside the URL, where it would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: ${POSTGRES_IMAGE:-postgres:17}
    restart: unless-stopped
    environment:
      POSTGRES_USER: adrbot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image's first, temporary server does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=adrbot]
      interval: 5s
      retries: 12

volumes:
  postgres:
