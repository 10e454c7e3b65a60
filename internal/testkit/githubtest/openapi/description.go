package openapi

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/gorillamux"
)

// startDir is taken before any test can change directory.
var startDir, errStartDir = os.Getwd()

var loadRouter = sync.OnceValues(func() (routers.Router, error) {
	root, err := moduleRoot()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(root, "..", "shared", "github", "openapi-subset.json")
	doc, err := openapi3.NewLoader().LoadFromFile(path)
	if err != nil {
		return nil, fmt.Errorf("loading %s: %w", path, err)
	}
	doc.Servers = nil // match on the path alone
	allowDeletedForks(doc)
	return gorillamux.NewRouter(doc)
})

func moduleRoot() (string, error) {
	if errStartDir != nil {
		return "", errStartDir
	}
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", fmt.Errorf("no go.mod above %s: %w", startDir, fs.ErrNotExist)
}

// allowDeletedForks admits the nulls that GitHub sends, despite its
// description, in the head of a pull request whose fork is gone.
func allowDeletedForks(doc *openapi3.T) {
	for _, name := range []string{"pull-request", "pull-request-simple"} {
		head := doc.Components.Schemas[name].Value.Properties["head"].Value
		for _, field := range []string{"repo", "user", "label"} {
			nullable := *head.Properties[field].Value // a copy, as others share the schema
			nullable.Nullable = true
			head.Properties[field] = openapi3.NewSchemaRef("", &nullable)
		}
	}
}
