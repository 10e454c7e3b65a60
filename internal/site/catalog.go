package site

import (
	"encoding/json"
	"fmt"
	"strconv"

	"adrbot/internal/site/document"
)

// textsInFile is how many records share a file of full texts. The script loads
// one to show the passage that matched.
const textsInFile = 8

// catalog is what the script knows of the site. assets/list.js reads it.
type catalog struct {
	Repos    [][2]string `json:"repos"`    // folder and name
	Statuses [][2]string `json:"statuses"` // value and name
	// Records are lists, since the names of their fields would be half of the file.
	Records     [][]any `json:"records"`
	Shards      int     `json:"shards"`
	TextsInFile int     `json:"textsInFile"`
}

func (b *builder) addToSearch(pages []*page, documents []document.Document) error {
	for i, p := range pages {
		b.index.Add(p.Label+" "+p.Title, documents[i].Text)
		b.texts = append(b.texts, documents[i].Text)
		if len(b.texts) == textsInFile {
			if err := b.writeTexts(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *builder) writeTexts() error {
	err := b.writeData("text-"+strconv.Itoa(b.textFiles), b.texts)
	b.texts, b.textFiles = nil, b.textFiles+1
	return err
}

// writeSearch writes the rest of what the script loads.
func (b *builder) writeSearch() error {
	if len(b.texts) > 0 {
		if err := b.writeTexts(); err != nil {
			return err
		}
	}
	shards := b.index.Shards()
	for i, shard := range shards {
		if err := b.writeData("words-"+strconv.Itoa(i), shard); err != nil {
			return err
		}
	}
	c := catalog{Shards: len(shards), TextsInFile: textsInFile, Records: [][]any{}}
	for _, status := range statusOrder {
		c.Statuses = append(c.Statuses, [2]string{string(status), statusName(string(status))})
	}
	for i, repo := range b.repos {
		c.Repos = append(c.Repos, [2]string{repo.Dir, repo.Name})
		for _, p := range repo.pages {
			c.Records = append(c.Records, []any{
				i, p.Name[len(repo.Dir):], p.Place(len(b.repos) > 1), p.Label, p.Title, p.Summary,
				p.Status(), p.StatusWords(), p.Date(), p.Day(), p.ReplacedBy(), p.ReasonMissing(),
			})
		}
	}
	return b.writeData("catalog", c)
}

// writeData writes a script that hands a value to assets/search.js.
func (b *builder) writeData(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("writing the search index: %w", err)
	}
	b.digest.Write(data)
	return b.out.Write("assets/data/"+name+".js", fmt.Appendf(nil, "adrbotLoaded(%q,%s)\n", name, data))
}
