#!/usr/bin/env bash
# A wheel and a git URL, each installed outside the checkout, must run the demo.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
uv=$project/.tools/bin/uv
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$uv" build --quiet --wheel --python "$project/.venv" --out-dir dist "$project"
for source in "file://$scratch/$(echo dist/*.whl)" "git+file://$project"; do
  "$uv" venv --quiet --clear --python "$project/.venv" venv
  "$uv" pip install --quiet --python venv -c "$project/constraints.txt" "kubesettle[sandbox] @ $source"
  venv/bin/kubectl-kubesettle --version
  venv/bin/kubesettle new "$(mktemp -d -p .)/trial" >/dev/null 2>&1
  venv/bin/kubesettle demo | tail -n 1
done
