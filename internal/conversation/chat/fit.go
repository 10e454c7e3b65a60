package chat

const (
	// maxComment is GitHub's limit, less room for a hidden mark. Bytes are never
	// fewer than characters, so counting them is safe.
	maxComment = 48_000
	// margin is for the lines that say what did not fit.
	margin = 900
	// maxPart is for a text that will stand in a reply, among others.
	maxPart = maxComment - 8000

	// The most characters of a title and of a quote, and the most lines of a folded list and
	// of an open one, before they are halved to fit a comment.
	maxStatement = 200
	maxReason    = 400
	// maxOtherReason is for a row's second and later reasons.
	maxOtherReason = 160
	maxListed      = 25
	maxLines       = 60

	maxHalvings = 3
)

func (p Page) clip(limit int) int { return limit >> p.halvings }

// shortened returns the page with the longest quotes and lists that let a text
// fit in some bytes, or else the shortest.
func (p Page) shortened(room int, write func(Page) blocks) (Page, blocks) {
	for ; ; p.halvings++ {
		if b := write(p); b.size() <= room || p.halvings == maxHalvings {
			return p, b
		}
	}
}

// finish writes a text for where it will be read.
func (p Page) finish(room int, write func(Page) blocks) string {
	if p.terminal() {
		return forTerminal(write(p).String())
	}
	_, b := p.shortened(room, write)
	return b.fitted(room)
}

func (b blocks) size() (bytes int) {
	for _, block := range b {
		bytes += len(block) + len("\n\n")
	}
	return bytes
}

// fitted is the last resort: it drops paragraphs from the end. A fold is one
// paragraph, so none is left open.
func (b blocks) fitted(room int) string {
	for i := range b {
		room -= b[i : i+1].size()
		if room < 0 {
			return append(b[:i:i], "*The rest does not fit in one comment.*").String()
		}
	}
	return b.String()
}
