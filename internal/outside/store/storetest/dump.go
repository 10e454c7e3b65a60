package storetest

import (
	"errors"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// notPortable matches the lines of a dump that are comments, that only psql
// understands, or that tie it to one schema or one version of PostgreSQL.
var notPortable = regexp.MustCompile(`(?m)^(?:--|\\|SET |CREATE SCHEMA |SELECT pg_catalog\.set_config).*\n`)

// Dump returns the statements that rebuild a schema from [Postgres] in any
// other. It needs pg_dump.
func Dump(tb testing.TB, databaseURL string) string {
	tb.Helper()
	u, err := url.Parse(databaseURL)
	if err != nil {
		tb.Fatal(err)
	}
	schema := u.Query().Get("search_path")
	out, err := exec.CommandContext(tb.Context(), "pg_dump", "--inserts", "--no-owner", "--no-privileges", "--schema="+schema, os.Getenv(Variable)).Output()
	if err != nil {
		tb.Fatalf("running pg_dump: %v", err)
	}
	dump := strings.ReplaceAll(notPortable.ReplaceAllString(string(out), ""), schema+".", "")
	return strings.TrimSpace(regexp.MustCompile(`\n{3,}`).ReplaceAllString(dump, "\n\n")) + "\n"
}

// Restore is [Postgres] for a schema that holds what [Dump] returned.
func Restore(tb testing.TB, dump string) string {
	tb.Helper()
	databaseURL := Postgres(tb)
	conn, err := pgx.Connect(tb.Context(), databaseURL)
	if err != nil {
		tb.Fatal(err)
	}
	_, err = conn.Exec(tb.Context(), dump)
	if err := errors.Join(err, conn.Close(tb.Context())); err != nil {
		tb.Fatalf("restoring a dump: %v", err)
	}
	return databaseURL
}
