version: 2
updates:
  - package-ecosystem: uv
    directory: /
    schedule:
      interval: weekly
    groups:
      libraries:
        update-types: [minor, patch]
    ignore:
      # A new Unicode version changes the output's bytes, so it is a decision and not an update.
      - dependency-name: unicodedata2
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
    groups:
      actions:
        patterns: ["*"]
