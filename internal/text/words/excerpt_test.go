package words

import "testing"

func TestAnExcerptEndsWithASentenceIfOneFits(t *testing.T) {
	const text = "It is faster. This breaks old caches because their keys change."
	for limit, want := range map[int]string{100: text, 40: "It is faster.", 8: "It is faster.", 5: "It is"} {
		if got := Excerpt(text, limit); got != want {
			t.Errorf("in %d bytes: got %q, want %q", limit, got, want)
		}
	}
}
