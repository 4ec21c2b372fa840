name: storage
on: pull_request
permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-latest
    container:
      # The Dockerfile's target `repository`, pushed to a registry of yours.
      image: ${{ vars.CLAIMPIN_IMAGE }}
      # The runner's user: Git refuses a checkout that belongs to another.
      options: --user 1001
    steps:
      - uses: actions/checkout@v4
        with:
          # HEAD is the pull request merged into its base, and HEAD^1 is that base.
          fetch-depth: 2
          persist-credentials: false

      # A pull request can make these steps download charts and kustomize bases from any host that the runner
      # reaches, and the summary may quote what was downloaded. On a runner inside your own network, keep the
      # charts in a folder and add --offline --charts FOLDER to both commands.
      - name: Does this change endanger data?
        shell: bash
        run: |
          printf '## What this change does to storage\n\n' >> "$GITHUB_STEP_SUMMARY"
          claimpin plan --repo . --from-git 'HEAD^1' --format markdown | tee -a "$GITHUB_STEP_SUMMARY"

      - name: Which data is at risk afterwards?
        if: ${{ !cancelled() }}
        shell: bash
        run: |
          printf '\n## All claims after this change\n\n' >> "$GITHUB_STEP_SUMMARY"
          # Exit 1 is for risks that may be old. Drop the test to fail on those too.
          claimpin audit --repo . --format markdown >> "$GITHUB_STEP_SUMMARY" || test $? = 1
