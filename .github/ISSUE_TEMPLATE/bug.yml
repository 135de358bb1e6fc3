name: Bug report
description: Something went wrong, or did not do what the manual says.
labels: [bug]
body:
  - type: markdown
    attributes:
      value: Never paste your `.env`, your token or a backup here. If you only play on a bot, tell its host first.
  - type: textarea
    id: what
    attributes:
      label: What happened?
      description: Say what you did, what you saw, and what you expected.
    validations:
      required: true
  - type: input
    id: version
    attributes:
      label: Version
      description: What `rps-bot --version` prints. In a checkout, run `node dist/src/main.js --version`.
    validations:
      required: true
  - type: textarea
    id: doctor
    attributes:
      label: Output of doctor
      description: What `rps-bot doctor` prints. Take out any address or id that you would rather keep private.
      render: text
  - type: textarea
    id: reference
    attributes:
      label: The error's reference
      description: The six digits under "Something went wrong", and the line of the log that has the same number.
      render: text
