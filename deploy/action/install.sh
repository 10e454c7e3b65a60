#!/usr/bin/env bash
# Downloads adrbot from ARCHIVE and checks it against SHA256, or else builds it from
# the source that the action came with. The step's output "program" is its path.
set -euo pipefail

# Nothing here needs a secret. A workflow may have put some in the whole job's
# environment, and some runners add the action's inputs.
if [[ ${1:-} != --without-secrets ]]; then
	exec env -u GITHUB_TOKEN -u GH_TOKEN -u ADRBOT_MODEL_KEY -u INPUT_TOKEN -u INPUT_MODEL-KEY \
		"$BASH" "$0" --without-secrets
fi

fail() {
	echo "::error::$*"
	exit 1
}

sha256_of() {
	if command -v sha256sum >/dev/null; then
		sha256sum <"$1"
	else
		shasum -a 256 <"$1"
	fi | cut -c 1-64
}

download() {
	local wanted found archive=$folder/archive.tar.gz
	[[ $SHA256 =~ ^[0-9a-fA-F]{64}$ ]] ||
		fail "The input archive needs the input sha256: the archive's 64 hexadecimal digits, from checksums.txt."
	command -v curl >/dev/null ||
		fail "This runner has no curl, which downloads the archive. Install it, or leave out the input archive."
	curl --fail --silent --show-error --location --globoff --proto '=https,http' \
		--retry 3 --max-time 120 --output "$archive" --url "$ARCHIVE" ||
		fail "The archive could not be downloaded. The input archive must be an HTTP or HTTPS address that needs no login."
	wanted=$(tr A-F a-f <<<"$SHA256")
	found=$(sha256_of "$archive")
	[[ $found == "$wanted" ]] ||
		fail "The archive's SHA-256 is $found, but the input sha256 is $wanted, so it was not run. Check both inputs against checksums.txt."
	tar -xzf - -C "$folder" --strip-components 1 <"$archive" ||
		fail "The archive could not be unpacked. It must be a .tar.gz that make dist wrote."
	"$folder/adrbot" version ||
		fail "The archive holds no adrbot that runs here. Use the one that make dist wrote for $(uname -sm)."
}

build() {
	local source=$GITHUB_ACTION_PATH/../.. needed
	[[ -f $source/go.mod ]] ||
		fail "adrbot's source is not beside the action. Use a copy of its whole repository, or give the inputs archive and sha256."
	needed=$(sed -n 's/^go //p' "$source/go.mod")
	command -v go >/dev/null ||
		fail "This runner has no Go, which builds adrbot. Install Go $needed in an earlier step, or give the inputs archive and sha256."
	cd "$source"
	# With GOTOOLCHAIN=auto, an older Go (from 1.21) fetches the version that go.mod names.
	GOTOOLCHAIN=auto GOWORK=off CGO_ENABLED=0 go build -trimpath -buildvcs=false -o "$folder/" ./cmd/adrbot ||
		fail "adrbot could not be built. That takes Go $needed, or a Go from 1.21 that can fetch it, and a module proxy. The inputs archive and sha256 need neither."
}

folder=$(mktemp -d "$RUNNER_TEMP/adrbot-program.XXXXXX")
if [[ -n $ARCHIVE ]]; then
	download
elif [[ -n $SHA256 ]]; then
	fail "The input sha256 is set, but the input archive is empty. Give both, or neither."
else
	build
fi
echo "program=$folder/adrbot" >>"$GITHUB_OUTPUT"
