# nginx in front of two replicas. For more: docker compose up --scale puzzled=4
name: puzzled

x-common: &common
  read_only: true
  cap_drop: [ALL]
  # Reported to stop containers from starting where Docker is a snap. Remove this line there.
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  # Longer than the 15 s that accepted requests get to finish.
  stop_grace_period: 20s
  # Otherwise "up" would go on running the image from before a "git pull".
  pull_policy: build
  # This driver rotates its files, and the default one does not.
  logging:
    driver: local

services:
  puzzled:
    <<: *common
    build: .
    # See docs/operations.md#sizing.
    mem_limit: 1g
    deploy:
      replicas: 2
    environment:
      # The default follows the host's cores, and memory follows the workers.
      PUZZLED_WORKERS: "2"
      PUZZLED_CORS_ORIGIN: ${PUZZLED_CORS_ORIGIN:-}

  proxy:
    <<: *common
    build: deploy/nginx
    # See docs/deployment.md#memory.
    mem_limit: 512m
    # What the kernel holds for a reader that waits counts as the container's memory. nginx can
    # bound only the whole send buffer, which would slow distant readers.
    sysctls:
      net.ipv4.tcp_notsent_lowat: 32768
      net.ipv4.tcp_rmem: 4096 131072 131072
    tmpfs:
      - /tmp:size=128m,mode=1777
    ports:
      - "${PUBLISH:-127.0.0.1:8080}:8080"
    depends_on:
      puzzled:
        condition: service_healthy
