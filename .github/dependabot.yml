version: 2
updates:
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: weekly
    groups:
      small-updates:
        update-types: [minor, patch]
    # Their next major versions need Node 22, and this project still runs on 20.
    ignore:
      - dependency-name: keyv
        update-types: ["version-update:semver-major"]
      - dependency-name: "@keyv/*"
        update-types: ["version-update:semver-major"]
      - dependency-name: vitest
        update-types: ["version-update:semver-major"]
      - dependency-name: fast-check
        update-types: ["version-update:semver-major"]
      - dependency-name: "@types/node"
        update-types: ["version-update:semver-major"]

  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
