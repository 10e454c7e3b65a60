name: adrbot
description: Keeps the repository's decision log. `adrbot init --action` writes the workflow.

inputs:
  token:
    description: The workflow's token, or an App's.
    default: ${{ github.token }}
  login:
    description: The App's login, such as my-app[bot]. Required with an App's token.
  archive:
    description: The URL of a .tar.gz that `make dist` wrote. Without it, each run builds adrbot.
  sha256:
    description: The archive's SHA-256, from checksums.txt. Required with archive.
  model-url:
    description: The base URL of a language model's API. Without it, no model is used.
  model:
    description: The model's name.
  model-key:
    description: The model's API key. Pass it from a secret.
  model-api:
    description: openai (the default) or anthropic.
  model-budget:
    description: The most calls to the model in one run.

# An input reaches a script only through env, so the shell never reads it as code.
runs:
  using: composite
  steps:
    # No token can ask for its own login, and with the wrong one adrbot would not know its own comments.
    - name: Refuse a token and a login that do not belong together
      if: (inputs.token == github.token) != (inputs.login == '')
      shell: bash
      run: |
        echo "::error::The inputs token and login go together. Give an App's token and its login, such as my-app[bot], or leave out both."
        exit 1

    - name: Install adrbot
      id: install
      shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        SHA256: ${{ inputs.sha256 }}
      run: bash "$GITHUB_ACTION_PATH/install.sh"

    - name: Run adrbot
      shell: bash
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        GITHUB_TOKEN: ${{ inputs.token }}
        ADRBOT_LOGIN: ${{ inputs.login }}
        ADRBOT_MODEL_URL: ${{ inputs.model-url }}
        ADRBOT_MODEL: ${{ inputs.model }}
        ADRBOT_MODEL_KEY: ${{ inputs.model-key }}
        ADRBOT_MODEL_API: ${{ inputs.model-api }}
        ADRBOT_MODEL_BUDGET: ${{ inputs.model-budget }}
      # With exec, the signal that cancels a job reaches adrbot, which then saves its state.
      run: exec "$PROGRAM" action
