# The full image has the compilers that sqlite3 needs where it has no prebuilt binary.
FROM node:24-trixie AS build
WORKDIR /app
COPY package.json package-lock.json tsconfig.json ./
COPY src src
COPY commands commands
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-trixie-slim
# Pictures need these for Japanese, Korean and Chinese.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-cjk && rm -rf /var/lib/apt/lists/*
# A platform's own PORT takes the place of this one. With REQUIRE_VOLUME, the bot keeps no store in the container itself.
ENV NODE_ENV=production PORT=8080 REQUIRE_VOLUME=on
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN mkdir -m 700 data && chown node:node data && ln -s /app/dist/src/main.js /usr/local/bin/rps-bot
USER node
EXPOSE 8080
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.HEALTH_PORT || process.env.PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
# With no shell or npm in between, SIGTERM reaches the bot.
ENTRYPOINT ["node", "dist/src/main.js"]
CMD ["serve"]
