# adrbot alone, on SQLite. Settings come from the shell, or from a .env file
# beside this one. See docs/deployment.md.
name: adrbot

services:
  adrbot:
    build: ../..
    restart: unless-stopped
    environment:
      ADRBOT_PUBLIC_URL: ${ADRBOT_PUBLIC_URL:?set it to the URL at which GitHub reaches adrbot}
      ADRBOT_GITHUB_URL: ${ADRBOT_GITHUB_URL:-}
      ADRBOT_LOG_LEVEL: ${ADRBOT_LOG_LEVEL:-}
      # Optional: a language model that reads changes and documents.
      ADRBOT_MODEL_URL: ${ADRBOT_MODEL_URL:-}
      ADRBOT_MODEL: ${ADRBOT_MODEL:-}
      ADRBOT_MODEL_KEY: ${ADRBOT_MODEL_KEY:-}
      ADRBOT_MODEL_API: ${ADRBOT_MODEL_API:-}
      ADRBOT_MODEL_BUDGET: ${ADRBOT_MODEL_BUDGET:-}
    ports:
      # Loopback only: a proxy with TLS passes /webhook and /setup on to it.
      - ${PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    # adrbot gives the work in hand 20 s to finish.
    stop_grace_period: 30s

volumes:
  data:
