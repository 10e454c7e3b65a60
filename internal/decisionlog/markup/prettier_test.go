package markup

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const plainRecord = `---
title: "Say \"no\""
---

# 7. Use *one* __pool__

- **Date:** 2026-03-02 *(approx.)*

Two things, in a_b and 2 * 3:
* one
* two

3. three
5. five

> quoted
> - *a*

- Kafka

  > too big
- NATS

| Key | 値 |
|:-:|--:|
| Status | *ok* |
`

const prettyRecord = `---
title: 'Say "no"'
---

# 7. Use _one_ **pool**

- **Date:** 2026-03-02 _(approx.)_

Two things, in a_b and 2 * 3:

- one
- two

3. three
4. five

> quoted
>
> - _a_

- Kafka

  > too big

- NATS

|  Key   |   値 |
| :----: | ---: |
| Status | _ok_ |
`

func TestPrettify(t *testing.T) {
	for _, text := range []string{plainRecord, prettyRecord} {
		if diff := cmp.Diff(prettyRecord, Prettify(text)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestPrettierAgrees(t *testing.T) {
	prettier, err := exec.LookPath("prettier")
	if err != nil {
		t.Skip("Prettier is not installed")
	}
	cmd := exec.CommandContext(t.Context(), prettier, "--no-config", "--parser", "markdown")
	cmd.Stdin = strings.NewReader(plainRecord)
	out, err := cmd.Output()
	if diff := cmp.Diff(prettyRecord, string(out)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
