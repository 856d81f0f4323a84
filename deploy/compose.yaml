# Redis, PostgreSQL, the API and the workers on one host. docs/operator/README.md says how to start it.
name: tapete

x-tapete: &tapete
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis:6379
    TAPETE_DATABASE_URL: postgresql://tapete:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/tapete
    TAPETE_SIGNING_KEY: ${TAPETE_SIGNING_KEY:?set it in deploy/.env}
  depends_on: [redis, postgres]
  init: true
  restart: unless-stopped

services:
  api:
    <<: *tapete
    command: [api]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/readyz", timeout=3)
      interval: 10s
      start_period: 30s

  worker:
    <<: *tapete
    command: [worker]

  redis:
    image: redis:8
    command:
      - redis-server
      - /etc/redis/redis.conf
      - --dir
      - /data
      - --bind
      - 0.0.0.0
      - --requirepass
      - ${REDIS_PASSWORD:?set it in deploy/.env}
    volumes:
      - ./redis.conf:/etc/redis/redis.conf:ro
      - games:/data
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: tapete
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - archive:/var/lib/postgresql/data
    restart: unless-stopped

volumes:
  games:
  archive:
