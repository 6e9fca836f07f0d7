#!/usr/bin/env bash
# Builds an archive for each platform in dist/: the static program, its manual
# page, shell completions, docs and examples.
#
#   scripts/release.sh [OS/ARCH...]    default: Linux, macOS and Windows on amd64 and arm64
set -euo pipefail
cd "$(dirname "$0")/.."
export CGO_ENABLED=0
[ $# -gt 0 ] || set -- {linux,darwin,windows}/{amd64,arm64}
version=$(git describe --tags --always --dirty)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir -p dist "$stage/common/completions"
cp -R README.md LICENSE CHANGELOG.md docs examples "$stage/common"
go build -o "$stage/mixwell" .
"$stage/mixwell" man >"$stage/common/mixwell.1"
for shell in bash zsh fish powershell; do
	"$stage/mixwell" completion $shell >"$stage/common/completions/mixwell.$shell"
done

for platform in "$@"; do
	name="mixwell-$version-${platform/\//-}"
	cp -R "$stage/common" "$stage/$name"
	GOOS=${platform%/*} GOARCH=${platform#*/} \
		go build -trimpath -ldflags "-s -w -X mixwell/internal/cli.version=$version" -o "$stage/$name/" .
	tar -czf "dist/$name.tar.gz" -C "$stage" "$name"
	echo "dist/$name.tar.gz"
done
