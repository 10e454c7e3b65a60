// Package storetest gives tests a PostgreSQL database of their own.
package storetest

import (
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Variable holds the URL of a PostgreSQL database that tests may use.
const Variable = "ADRBOT_TEST_DATABASE_URL"

// Postgres returns the URL of an empty schema, which is dropped when the test
// ends. It skips the test if [Variable] is not set.
func Postgres(tb testing.TB) string {
	tb.Helper()
	base := os.Getenv(Variable)
	if base == "" {
		tb.Skip(Variable + " is not set")
	}
	u, err := url.Parse(base)
	if err != nil {
		tb.Fatalf("%s is not a URL", Variable)
	}
	schema := "test_" + strings.ToLower(rand.Text())
	run := func(statement string) {
		ctx := context.WithoutCancel(tb.Context())
		conn, err := pgx.Connect(ctx, base)
		if err == nil {
			_, err = conn.Exec(ctx, statement)
			err = errors.Join(err, conn.Close(ctx))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	run("CREATE SCHEMA " + schema)
	tb.Cleanup(func() { run("DROP SCHEMA " + schema + " CASCADE") })
	query := u.Query()
	query.Set("search_path", schema)
	u.RawQuery = query.Encode()
	return u.String()
}
