# On a tag such as v1.2.0, publishes the page on GitHub Pages and the archives as a release.
# Run by hand, it publishes only the page. It needs three of the repository's settings:
#   - Pages: the source is GitHub Actions.
#   - Environments: github-pages admits the tags v*.
#   - Variables: DEADRECKON_SERVER is the rooms server's link, such as https://play.example.com/.
#     Without it the page and the game have no rooms of their own.
#     Start that server, of the same version, with -origin https://OWNER.github.io.
name: Publish

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions: {}

concurrency: publish

jobs:
  # The only job that runs the project's code can write nothing.
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the version is git describe's
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: make dist SERVER="$LINK"
        env:
          LINK: ${{ vars.DEADRECKON_SERVER }}
      - name: Take the page from its archive, which has the notices too
        run: unzip -j dist/*-web.zip -d build/page
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/page
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: dist
          if-no-files-found: error
          retention-days: 1

  page:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archives
          path: dist
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "CHANGELOG.md says what has changed."
