package markup

import "testing"

func TestProtect(t *testing.T) {
	const text = "export {a} `{{b}}` {% c <https://d.example/{e}> [f](./f.md) [go.mod](../../go.mod) [notes](../../n.md)"
	for _, c := range []struct {
		generator  Generator
		file, want string
	}{
		{NoSite, "docs/adr/a.md", text},
		{NoSite, "docs/adr/a.mdx", "&#101;xport \\{a\\} `{{b}}` \\{% c [https://d.example/\\{e\\}](https://d.example/{e}) [f](./f.md) [go.mod](../../go.mod) [notes](../../n.md)"},
		{Docusaurus, "docs/adr/a.md", "&#101;xport \\{a\\} `{{b}}` \\{% c [https://d.example/\\{e\\}](https://d.example/{e}) [f](./f.md) `go.mod` notes"},
		{Jekyll, "docs/adr/a.md", "export {a} `{\u200b{b}}` {\u200b% c <https://d.example/{e}> [f](./f.md) [go.mod](../../go.mod) [notes](../../n.md)"},
	} {
		site := Site{Generator: c.generator, Pages: "docs"}
		got := site.Protect(c.file, text)
		if got != c.want {
			t.Errorf("%+v:\ngot  %s\nwant %s", site, got, c.want)
		}
		if again := site.Protect(c.file, got); again != got {
			t.Errorf("%+v: a second pass gave %s", site, again)
		}
	}
}
