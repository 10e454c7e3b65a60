package learn

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestTermsMaskWhatOnlyOneRepositorySays(t *testing.T) {
	got := strings.Join(Terms(nil, "Migrated `loadAll` and pkg/store to Postgres in v2.1 — don't re-run getUser, café!"), " ")
	if want := "migrat CODE and CODE to TECH in NUMBER don't re-run CODE café"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAModelScoresTheSameOnceItIsWrittenAndRead(t *testing.T) {
	m := NewModel([]Key{{factPlace, "it is big", ""}, {"title", "use", ""}, {"title", start, "use"}})
	m.Weights, m.Bias, m.Thresholds[Worth] = []int{1000, 2000, -500}, -1000, 70
	var f Features
	f.Note("it is big", true)
	f.AddPhrases("title", []string{"use", "use", "other"})
	read, err := Parse(m.Format())
	if err != nil {
		t.Fatal(err)
	}
	// The log-odds are -1 + 1 + (2 - 0.5)/√7.
	if m.Score(f) != 638 || read.Score(f) != 638 || read.Thresholds[Worth] != 70 {
		t.Errorf("it scores %d, and %d once read, with %v", m.Score(f), read.Score(f), read.Thresholds)
	}
}

func TestLogisticIsCloseToTheRealOne(t *testing.T) {
	for odds := -12.0; odds <= 12; odds += 0.37 {
		if got, want := Logistic(odds), 1/(1+math.Exp(-odds)); math.Abs(got-want) > 1e-6 {
			t.Errorf("Logistic(%v) = %v, want %v", odds, got, want)
		}
	}
}

func TestTheBuiltInWeightsAreSmallAndHoldNoLongPhrase(t *testing.T) {
	if size := len(changeScreenFile + itemScreenFile + changesFile + itemsFile + reasonsFile); size > 2_000_000 {
		t.Errorf("the weights take %d bytes", size)
	}
	for _, m := range []*Model{ChangeScreen(), ItemScreen(), Changes(), Items(), Reasons()} {
		isLong := func(k Key) bool { return !k.IsFact() && strings.Contains(k.First+k.Second, " ") }
		if len(m.Thresholds) == 0 || len(m.Keys) < 1000 || slices.ContainsFunc(m.Keys, isLong) {
			t.Errorf("a model has %d weights and the thresholds %v", len(m.Keys), m.Thresholds)
		}
	}
}

func TestTheRolesShareOutOneSentence(t *testing.T) {
	var f Features
	f.AddPhrases("sentence", Terms(nil, "Previously the cache was rebuilt on every start"))
	f.Note("former", true)
	shares, sum := RoleShares(f), 0
	for _, share := range shares {
		sum += share
	}
	if likeliest := Role(slices.Index(shares[:], slices.Max(shares[:]))); likeliest != Background || sum < One-10 || sum > One {
		t.Errorf("the shares are %v", shares)
	}
}

func TestTheRolesKnowTheSameFeatures(t *testing.T) {
	for role, model := range roleModels {
		if keys := model().Keys; len(keys) == 0 || !slices.Equal(keys, roleModels[0]().Keys) {
			t.Errorf("%s has other features than %s", Role(role).Name(), Role(0).Name())
		}
	}
}
