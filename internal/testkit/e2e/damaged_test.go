package e2e

import (
	"bytes"
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"

	"adrbot/internal/outside/store"
)

func TestADamagedConversationIsKeptAndReported(t *testing.T) {
	w := newWorld(t, nil)
	first, second := w.landPgx(), w.landVite()
	w.say(first, "/adr accept")

	db := must(sql.Open("sqlite", filepath.Join(w.dataDir, store.FileName)+"?_pragma=busy_timeout(10000)"))
	t.Cleanup(func() { w.ok(db.Close()) })
	name := fmt.Sprintf("thread/%d", first)
	stored := func() (body []byte) {
		w.ok(db.QueryRowContext(t.Context(), `SELECT body FROM documents WHERE name = $1`, name).Scan(&body))
		return body
	}
	// Decoding stops at this quote, which comes before the row's answer.
	whole := stored()
	damaged := bytes.Replace(whole, []byte(`"tier":"S"`), []byte(`"tier":"X"`), 1)
	must(db.ExecContext(t.Context(), `UPDATE documents SET body = $1 WHERE name = $2`, damaged, name))

	w.say(second, "/adr accept")
	w.wantRecords(branch, 1, 2)
	must(w.ada.Comment(first, "/adr undo"))
	w.quiet()
	said := w.botComments(first)
	w.wantIn(said[len(said)-1].Body, name, "no answer is lost")
	w.wantIn(w.log.String(), name, "cannot be read")
	if now := stored(); !bytes.Equal(now, damaged) {
		t.Errorf("the document was changed to:\n%s", now)
	}
}
