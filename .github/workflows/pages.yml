# Publishes the offline app. Under Settings > Pages, set Source to GitHub Actions first.
# On a free plan, the repository must be public.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      # Stops at once, and says why, if Pages is not turned on.
      - uses: actions/configure-pages@v6
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: python -m pip install --constraint .github/constraints.txt .
      - run: palace build-web site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
      - name: Show the link
        env:
          LINK: ${{ steps.deployment.outputs.page_url }}
        run: |
          {
            echo "## Palace is ready"
            echo "Open $LINK on a phone, and tap **Install Palace**."
          } >> "$GITHUB_STEP_SUMMARY"
