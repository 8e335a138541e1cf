# nginx in front of two replicas. For more: docker compose up --scale puzzled=4
name: puzzled

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 256m
  restart: unless-stopped
  # Longer than the 15 s that accepted requests get to finish.
  stop_grace_period: 20s

services:
  puzzled:
    <<: *confined
    build: .
    deploy:
      replicas: 2
    environment:
      # The default follows the host's cores, and memory follows the workers.
      PUZZLED_WORKERS: "2"

  proxy:
    <<: *confined
    # replicas.conf needs nginx 1.27.3 or later.
    image: nginx:1.28-alpine
    user: "101:101"
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/puzzled/nginx.conf]
    stop_signal: SIGQUIT
    volumes:
      - ./deploy/nginx:/etc/puzzled:ro
    tmpfs:
      - /tmp:size=128m,mode=1777
    ports:
      - "${PUBLISH:-127.0.0.1:8080}:8080"
    depends_on:
      puzzled:
        condition: service_healthy
