package choice

import "slices"

// Form is the wording in which a choice was put. Its values name features in the
// reader's weights, so changing one means running `make train`.
type Form string

// The forms, each with an example. The patterns that read them are in wordings.go.
const (
	NoForm Form = ""

	FormReplace    Form = "replace"      // Replace OLD with NEW
	FormDeprecate  Form = "deprecate"    // Deprecate OLD in favour of NEW
	FormInFavour   Form = "in-favour"    // Drop OLD in favour of NEW
	FormMove       Form = "move"         // Move TOPIC from OLD to NEW
	FormFromTo     Form = "from-to"      // Switch from OLD to NEW
	FormDropAndUse Form = "drop-and-use" // Drop OLD and use NEW
	FormArrow      Form = "arrow"        // OLD -> NEW
	FormRename     Form = "rename"       // Rename OLD to NEW
	FormOver       Form = "over"         // NEW over OLD
	FormInstead    Form = "instead"      // NEW instead of OLD
	FormNot        Form = "not"          // NEW, not OLD
	FormVersus     Form = "versus"       // NEW vs OLD
	FormSwitchTo   Form = "switch-to"    // Switch to NEW
	FormMoveTo     Form = "move-to"      // Move TOPIC to NEW
	FormRewrite    Form = "rewrite"      // Rewrite TOPIC in NEW
	FormAdopt      Form = "adopt"        // Adopt NEW
	FormPick       Form = "pick"         // We chose NEW
	FormUse        Form = "use"          // Use NEW
	FormOnly       Form = "only"         // NEW only
	FormDefault    Form = "default"      // Make NEW the default
	FormVendor     Form = "vendor"       // Vendor NEW
	FormLicence    Form = "licence"      // Relicense under NEW
	FormLayout     Form = "layout"       // Split TOPIC into its own package
	FormRegroup    Form = "regroup"      // Merge TOPIC into something else
	FormRetire     Form = "retire"       // Remove OLD
	FormRefused    Form = "refused"      // OLD, under a heading such as "Out of scope"
	FormSwap       Form = "swap"         // no words: a manifest lost OLD and gained NEW
	FormOwn        Form = "own"          // We chose NEW over OLD, as adrbot itself writes it in a record
)

// Is reports whether the form is one of some others.
func (f Form) Is(forms ...Form) bool { return slices.Contains(forms, f) }

// Replaces reports whether the wording says that what lost was in use before.
func (f Form) Replaces() bool {
	return f.Is(FormReplace, FormDeprecate, FormInFavour, FormMove, FormFromTo, FormDropAndUse, FormArrow, FormSwitchTo, FormMoveTo, FormRewrite, FormRetire, FormSwap)
}
