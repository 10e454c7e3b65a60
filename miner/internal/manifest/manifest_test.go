package manifest_test

import (
	"slices"
	"strings"
	"testing"

	"adrbot/internal/text/prose"
	"adrbot/miner/internal/manifest"
)

// In each manifest NAME is swapped, and VERSION is bumped.
var manifests = []struct{ path, text, old, current string }{
	{"go.mod", "module example.com/me\n\nrequire (\n\tNAME v1.0.0\n\texample.org/kept v1.VERSION.0\n\texample.org/far-VERSION v1.0.0 // indirect\n)\n", "github.com/a/old", "github.com/b/fresh"},
	{"package.json", "{\n\"version\": \"1.VERSION.0\",\n\"scripts\": {\n\"run-VERSION\": \"node a.js\"\n},\n\"dependencies\": {\n\"NAME\": \"^1.0.0\",\n\"mine-VERSION\": \"workspace:*\",\n\"kept\": \"^VERSION.0.0\"\n}\n}\n", "old", "@b/fresh"},
	{"package.json", "{\n\"packageManager\": \"NAME@VERSION.0.0\"\n}\n", "yarn", "pnpm"},
	{"Cargo.toml", "[package]\nversion = \"0.VERSION.0\"\n\n[dependencies]\nNAME = { version = \"1\" }\nkept = \"VERSION\"\nmine-VERSION = { version = \"1\", path = \"../mine\" }\n", "old", "fresh"},
	{"pyproject.toml", "[project]\nclassifiers = [\n\"Level-VERSION\",\n]\ndependencies = [\n\"NAME\",\n\"kept[extra]>=VERSION\",\n]\n", "old", "fresh"},
	{"pyproject.toml", "[tool.poetry.dependencies]\nNAME = \"^1.0\"\nkept = \"^VERSION\"\n", "old", "fresh"},
	{"requirements-dev.txt", "# note-VERSION\n-r base-VERSION.txt\nNAME==1.0\nKept_Name>=VERSION\n", "old", "fresh"},
	{"Gemfile", "gem \"NAME\", require: false\ngem 'kept', '~> VERSION'\n# gem 'note-VERSION'\n", "old", "fresh"},
	{"a.gemspec", "s.add_dependency \"NAME\"\n", "old", "fresh"},
	{"pom.xml", "<project>\n<dependency>\n<groupId>org.a</groupId>\n<artifactId>NAME</artifactId>\n<version>VERSION</version>\n</dependency>\n</project>\n", "org.a:old", "org.a:fresh"},
	{"build.gradle.kts", "implementation(\"org.a:NAME:1.0\")\ntestImplementation(\"org.b:kept:VERSION\")\n", "org.a:old", "org.a:fresh"},
	{"mix.exs", "{:NAME, \"~> VERSION.0\"},\n", "old", "fresh"},
	{"App.csproj", "<PackageReference Include=\"NAME\" Version=\"VERSION\" />\n", "Old.Kit", "Fresh.Kit"},
}

func fill(text, name, version string) string {
	return strings.NewReplacer("NAME", strings.TrimPrefix(name, "org.a:"), "VERSION", version).Replace(text)
}

func patch(before, after string) string {
	out := "@@ -1 +1 @@\n"
	current := slices.Collect(strings.Lines(after))
	for i, line := range slices.Collect(strings.Lines(before)) {
		if line == current[i] {
			out += " " + line
		} else {
			out += "-" + line + "+" + current[i]
		}
	}
	return out
}

func TestDiffFindsOnlyTheSwap(t *testing.T) {
	windows := func(text string) string { return prose.BOM + strings.ReplaceAll(text, "\n", "\r\n") }
	for _, m := range manifests {
		before, after := fill(m.text, m.old, "1"), fill(m.text, m.current, "2")
		for form, file := range map[string]manifest.File{
			"whole":   {Before: before, After: after, Whole: true},
			"windows": {Before: windows(before), After: windows(after), Whole: true},
			"patch":   {Patch: patch(before, after)},
		} {
			file.Path, file.Status = m.path, "modified"
			d := manifest.Diff([]manifest.File{file})
			if swap, ok := d.Lone(); !ok || swap.Out.Name != m.old || swap.In.Name != m.current || len(d.Warnings) > 0 {
				t.Errorf("%s, %s: got %+v", m.path, form, d)
			}
		}
	}
}

func TestADigitInANameIsNoVersion(t *testing.T) {
	d := manifest.Diff([]manifest.File{{Path: "requirements.txt", Whole: true, Before: "kit2==1.0\nother==1\n", After: "kit3==1.0\nother==2\n"}})
	if swap, ok := d.Lone(); !ok || swap.Out.Name != "kit2" || swap.In.Name != "kit3" {
		t.Errorf("got %+v", d)
	}
}

func TestAMovedDependencyIsNoChange(t *testing.T) {
	d := manifest.Diff([]manifest.File{{Path: "a/Gemfile", Patch: "-gem 'kit'\n"}, {Path: "b/Gemfile", Patch: "+gem 'kit'\n"}})
	if len(d.Out)+len(d.In) > 0 {
		t.Errorf("got %+v", d)
	}
}

func FuzzManifests(f *testing.F) {
	for _, m := range manifests {
		f.Add(fill(m.text, m.old, "1"), fill(m.text, m.current, "2"))
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		for _, m := range manifests {
			whole := manifest.Diff([]manifest.File{{Path: m.path, Before: before, After: after, Whole: true}})
			if len(whole.Warnings) > 0 && !strings.HasPrefix(whole.Warnings[0], m.path) {
				t.Errorf("%q does not name its file", whole.Warnings[0])
			}
			if same := manifest.Diff([]manifest.File{{Path: m.path, Before: after, After: after, Whole: true}}); len(same.Out)+len(same.In) > 0 {
				t.Errorf("%s differs from itself: %+v", m.path, same)
			}
			for _, d := range []manifest.Delta{whole, manifest.Diff([]manifest.File{{Path: m.path, Patch: "-" + before + "\n+" + after}})} {
				if swap, ok := d.Lone(); ok && manifest.Related(swap.Out, swap.In) != manifest.Related(swap.In, swap.Out) {
					t.Errorf("%+v is related one way only", swap)
				}
			}
		}
	})
}

func TestWhatOnlyAnotherPackageNeedsIsNoChoice(t *testing.T) {
	before := "old==1\n    # via -r base.in\nsix==1\n    # via old\n"
	after := "fresh==1\n    # via -r base.in\nidna==1\n    # via fresh\n"
	d := manifest.Diff([]manifest.File{{Path: "requirements.txt", Whole: true, Before: before, After: after}})
	if swap, ok := d.Lone(); !ok || swap.Out.Name != "old" || swap.In.Name != "fresh" {
		t.Errorf("got %+v", d)
	}
}
