package main

import (
	"cmp"
	"errors"
	"os"
	"strconv"

	"adrbot/internal/outside/llm"
)

// modelFromVariables reads the language model's settings, as `adrbot serve` names them.
func modelFromVariables() (llm.Settings, error) {
	budget, err := strconv.Atoi(cmp.Or(os.Getenv("ADRBOT_MODEL_BUDGET"), strconv.Itoa(llm.DefaultBudget)))
	if err != nil {
		return llm.Settings{}, errors.New("ADRBOT_MODEL_BUDGET must be a number of calls, 0 or more")
	}
	model := llm.Settings{
		URL: os.Getenv("ADRBOT_MODEL_URL"), Model: os.Getenv("ADRBOT_MODEL"),
		Key: os.Getenv("ADRBOT_MODEL_KEY"), API: os.Getenv("ADRBOT_MODEL_API"), Budget: budget,
	}
	return model, model.Check()
}

// modelNotice tells the person where their text goes, since it otherwise stays in the sandbox.
func modelNotice(model llm.Settings) string {
	switch {
	case !model.Enabled():
		return ""
	case model.OnThisMachine():
		return "It reads with the model " + model.Model + ", on this machine. A small one can take minutes."
	}
	return "It reads with the model " + model.Model + ", so sentences do leave this machine, for ADRBOT_MODEL_URL."
}
