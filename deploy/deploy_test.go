package deploy_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

var variable = regexp.MustCompile(`\bADRBOT_[A-Z_]+`)

// adrbot runs the command line, and returns its standard output.
func adrbot(t *testing.T, args ...string) string {
	t.Helper()
	// Reading the sources tells go test to run this again when they change.
	paths, err := filepath.Glob("../cmd/adrbot/*.*")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		read(t, path)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"run", "../cmd/adrbot"}, args...)...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return string(out)
}

// program returns the path of a program, or skips the test.
func program(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Skip(name + " is not installed")
	}
	return path
}

func TestEveryVariableIsOneThatItsCommandReads(t *testing.T) {
	for command, roots := range map[string][]string{
		"serve":  {"compose", "helm", "systemd", "../Dockerfile"},
		"action": {"action"},
	} {
		settings, checked := variable.FindAllString(adrbot(t, command, "--help"), -1), 0
		for _, root := range roots {
			err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() {
					return err
				}
				for _, name := range variable.FindAllString(read(t, path), -1) {
					checked++
					if !slices.Contains(settings, name) {
						t.Errorf("%s names %s, which adrbot %s does not read", path, name, command)
					}
				}
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		if checked == 0 {
			t.Errorf("found no variable of adrbot %s to check", command)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// write makes a file, which can be run, and its folders.
func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o755)); err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// object is what these tests read of any Kubernetes object.
type object struct {
	Kind string
	Spec struct {
		Replicas int
		Strategy struct{ Type string }
		Template struct{ Spec pod }
		Rules    []struct {
			HTTP struct{ Paths []struct{ Path string } }
		}
	}
}

type pod struct {
	Containers []struct {
		Env []struct {
			Name, Value string
			From        struct {
				Secret struct{ Name, Key string } `yaml:"secretKeyRef"`
			} `yaml:"valueFrom"`
		}
		Mounts []struct {
			Name string
			Path string `yaml:"mountPath"`
		} `yaml:"volumeMounts"`
	}
	Volumes []struct {
		Name      string
		ConfigMap source `yaml:"configMap"`
		Secret    source
	}
}

// source is a ConfigMap or a Secret that fills a volume.
type source struct {
	Name       string
	SecretName string `yaml:"secretName"`
	Items      []struct{ Key, Path string }
}

// mounted says where each file comes from that a variable of the pod names.
func (p pod) mounted() map[string]string {
	origins := map[string]string{}
	for _, mount := range p.Containers[0].Mounts {
		for _, volume := range p.Volumes {
			if volume.Name != mount.Name {
				continue
			}
			for _, item := range volume.ConfigMap.Items {
				origins[mount.Path+"/"+item.Path] = "ConfigMap " + volume.ConfigMap.Name + " " + item.Key
			}
			for _, item := range volume.Secret.Items {
				origins[mount.Path+"/"+item.Path] = "Secret " + volume.Secret.SecretName + " " + item.Key
			}
		}
	}
	byVariable := map[string]string{}
	for _, env := range p.Containers[0].Env {
		byVariable[env.Name] = origins[env.Value]
	}
	return byVariable
}

func helm(t *testing.T, args ...string) (string, error) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program(t, "helm"), append(args, "helm/adrbot")...).CombinedOutput()
	return string(out), err
}

// render lints the chart with these values, and returns its objects by kind.
func render(t *testing.T, values string) map[string]object {
	t.Helper()
	if out, err := helm(t, "lint", "--strict", "--set="+values); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	out, err := helm(t, "template", "--set="+values)
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	objects := map[string]object{}
	for decoder := yaml.NewDecoder(strings.NewReader(out)); ; {
		var o object
		if err := decoder.Decode(&o); errors.Is(err, io.EOF) {
			return objects
		} else if err != nil {
			t.Fatal(err)
		}
		objects[o.Kind] = o
	}
}

func TestChartKeepsAVolumeUnlessAllStateIsElsewhere(t *testing.T) {
	for _, c := range []struct {
		values, strategy string
		replicas         int
		volume           bool
	}{
		{"", "Recreate", 1, true},
		{"app.secretName=app", "Recreate", 1, true},
		{"database.secretName=db", "Recreate", 1, true},
		{"database.secretName=db,app.secretName=app,replicas=3", "RollingUpdate", 3, false},
	} {
		objects := render(t, c.values)
		_, volume := objects["PersistentVolumeClaim"]
		spec := objects["Deployment"].Spec
		if volume != c.volume || spec.Strategy.Type != c.strategy || spec.Replicas != c.replicas {
			t.Errorf("with %q: volume %t, strategy %q, %d replicas", c.values, volume, spec.Strategy.Type, spec.Replicas)
		}
	}
}

func TestChartRefusesValuesThatCannotWork(t *testing.T) {
	for values, want := range map[string]string{
		"replicas=2,app.secretName=app":                                          "set database.secretName",
		"replicas=2,database.secretName=db":                                      "set app.secretName",
		"certificateAuthority.configMapName=a,certificateAuthority.secretName=b": "not both",
		"model.name=m":         "both model.url and model.name",
		"ingress.enabled=true": "needs ingress.host",
	} {
		if out, err := helm(t, "template", "--set="+values); err == nil || !strings.Contains(out, want) {
			t.Errorf("with %q: got %v, and no %q in\n%s", values, err, want, out)
		}
	}
}

func TestIngressExposesOnlyTheWebhookAndSetup(t *testing.T) {
	if _, found := render(t, "")["Ingress"]; found {
		t.Error("there is an ingress by default")
	}
	var paths []string
	for _, rule := range render(t, "ingress.enabled=true,ingress.host=adrbot.example.com")["Ingress"].Spec.Rules {
		for _, p := range rule.HTTP.Paths {
			paths = append(paths, p.Path)
		}
	}
	if !slices.Equal(paths, []string{"/setup", "/webhook"}) {
		t.Errorf("the ingress exposes %q", paths)
	}
}

func TestChartGivesACertificateAuthorityToBothAdrbotAndGit(t *testing.T) {
	for values, want := range map[string]string{
		"":                          "",
		"certificateAuthority=null": "",
		"certificateAuthority.configMapName=corp,app.secretName=app":        "ConfigMap corp ca.crt",
		"certificateAuthority.secretName=corp,certificateAuthority.key=pem": "Secret corp pem",
	} {
		files := render(t, values)["Deployment"].Spec.Template.Spec.mounted()
		if files["SSL_CERT_FILE"] != want || files["GIT_SSL_CAINFO"] != want {
			t.Errorf("with %q, the variables name %q, want %q", values, files, want)
		}
	}
}

func TestChartNamesAModelAndTakesItsKeyFromASecret(t *testing.T) {
	const named = "model.url=http://llm/v1,model.name=m"
	for values, want := range map[string]string{
		"":           "",
		"model=null": "",
		named:        "_URL=http://llm/v1 =m _API=openai _BUDGET=500",
		named + ",model.api=null,model.budget=null":                        "_URL=http://llm/v1 =m",
		named + ",model.api=anthropic,model.budget=0,model.secretName=llm": "_URL=http://llm/v1 =m _API=anthropic _BUDGET=0 _KEY=llm/key",
	} {
		var got []string
		for _, env := range render(t, values)["Deployment"].Spec.Template.Spec.Containers[0].Env {
			if suffix, found := strings.CutPrefix(env.Name, "ADRBOT_MODEL"); found {
				got = append(got, suffix+"="+env.Value+path.Join(env.From.Secret.Name, env.From.Secret.Key))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("with %q: got %q, want %q", values, got, want)
		}
	}
}
