// Package plugin makes resillint a module plugin of golangci-lint.
package plugin

import (
	"context"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/resillint/resillint/internal/rule"
	"github.com/resillint/resillint/internal/suite"
	"github.com/resillint/resillint/internal/summary"
)

func init() { register.Plugin("resillint", newPlugin) }

// config is linters.settings.custom.resillint.settings. It has the meaning of the command's flags.
type config struct {
	Strict  bool     `json:"strict"`
	Enable  []string `json:"enable"`
	Disable []string `json:"disable"`
	Test    bool     `json:"test"`
	Unsafe  bool     `json:"unsafe"`
}

type plugin struct{ options rule.Options }

func newPlugin(raw any) (register.LinterPlugin, error) {
	c, err := register.DecodeSettings[config](raw)
	if err != nil {
		return nil, err
	}
	options := rule.Options{
		Strict:      c.Strict,
		Enable:      c.Enable,
		Disable:     c.Disable,
		Tests:       c.Test,
		Unsafe:      c.Unsafe,
		OmitRelated: true, // each hop would become an issue of its own
		HostNolint:  true,
	}
	return plugin{options}, suite.Check(options)
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	digest, err := suite.SettingsDigest(context.Background())
	if err != nil {
		return nil, err
	}
	// golangci-lint caches facts under their analyzer's name, and issues under the names
	// of the analyzers returned here. One name in both makes it notice new settings.
	summary.Analyzer.Name = "resillintsummary" + digest[:16]
	return append(suite.Analyzers(p.options), summary.Analyzer), nil
}
