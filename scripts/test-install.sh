#!/usr/bin/env bash
# Installs the package outside the checkout, from a tarball of the last build and from the last commit, and uses it as a user would.
# The argument "tarball" or "git" chooses one of the two.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for kind in ${1:-tarball git}; do
  source="git+file://$root"
  if [[ $kind == tarball ]]; then
    source=$scratch/$(cd "$root" && npm pack --silent --ignore-scripts --pack-destination "$scratch" | tail -n 1)
  fi
  cd "$(mktemp -d "$scratch/user.XXXX")"
  echo '{ "type": "module" }' > package.json
  npm install --prefer-offline --no-audit --no-fund --loglevel error "$source"
  cp "$root/node_modules/@observablehq/sample-datasets/penguins.csv" "$root/test/install/user.ts" .

  node_modules/.bin/halfspace fit penguins.csv --target species --out network.json > /dev/null
  # This search is long enough to start a worker thread, whose script must be found from the installed package.
  node_modules/.bin/halfspace fit penguins.csv --model rule --fan-in 4 --threads 2 --out rule.json > /dev/null
  node_modules/.bin/halfspace predict network.json penguins.csv > predictions.csv
  node_modules/.bin/halfspace export network.json --to onnx --out network.onnx
  node_modules/.bin/halfspace report network.json penguins.csv --out report.html > /dev/null
  node_modules/.bin/halfspace lab capacity perceptron --learner max-margin --n 50 --alpha 1,3 --trials 10 --out sweep > /dev/null
  "$root/node_modules/.bin/tsc" user.ts --strict --module nodenext --types node --typeRoots "$root/node_modules/@types"
  node user.js
  echo "Installed and ran from $source"
done
