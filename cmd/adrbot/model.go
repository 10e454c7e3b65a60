package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/llm"
)

// modelOptions are shared by every command that can use a language model.
var modelOptions = []struct{ flag, fallback, help string }{
	{"model-url", "", "base `URL` of a language model's API; unset for no model"},
	{"model", "", "the model's `name`"},
	{"model-key", "", "the model's API `key`"},
	{"model-api", llm.OpenAI, "the model's `API`: openai or anthropic"},
	{"model-budget", strconv.Itoa(llm.DefaultBudget), "the most `calls` in a run, or for a server, in a day for one installation"},
}

// modelFlags adds the flags that [modelSettings] reads. It leaves the variables
// unread, so that help never shows the key.
func modelFlags(cmd *cobra.Command) {
	for _, o := range modelOptions {
		cmd.Flags().String(o.flag, o.fallback, fmt.Sprintf("%s [%s]", o.help, settingVariable(o.flag)))
	}
}

// modelSettings reads and checks the model's flags and variables. A command
// without the flags has no model.
func modelSettings(cmd *cobra.Command) (llm.Settings, error) {
	if cmd.Flag("model") == nil {
		return llm.Settings{}, nil
	}
	get := func(name string) string {
		flag := cmd.Flag(name)
		if flag.Changed {
			return flag.Value.String()
		}
		return cmp.Or(os.Getenv(settingVariable(name)), flag.DefValue)
	}
	budget, err := strconv.Atoi(get("model-budget"))
	if err != nil {
		return llm.Settings{}, badSetting("model-budget", "a number of calls, 0 or more")
	}
	s := llm.Settings{URL: get("model-url"), Model: get("model"), Key: get("model-key"), API: get("model-api"), Budget: budget}
	return s, s.Check()
}

// localModel returns the model that reads for one command, or nil if none is named.
func localModel(cmd *cobra.Command) (gather.Model, error) {
	settings, err := modelSettings(cmd)
	if err != nil {
		return nil, err
	}
	if !settings.Enabled() {
		return nil, nil
	}
	var cacheDir string
	if dir, err := os.UserCacheDir(); err == nil {
		cacheDir = filepath.Join(dir, "adrbot", "replies")
	}
	run, err := llm.NewRun(settings, cacheDir)
	if err != nil {
		return nil, err
	}
	note := notes(cmd.ErrOrStderr())
	run.Progress = func(done, total int) {
		if done == total {
			note("\r")
		} else {
			note(fmt.Sprintf("\rAsking the model: %d of %d", done+1, total))
		}
	}
	return run, nil
}
