package catalog

import (
	"strconv"
	"strings"

	"github.com/resillint/resillint/internal/model"
)

// errorSummary compiles the key "errors", which says what a function makes of an error:
//
//	is, as, format, join   see model.ErrorRole
//	new [CAUSE]            returns an error of its own
//	same                   returns the error that it is given
//	wrap [CAUSE]           wraps the error, and leaves nil alone
//	has CAUSE              reports whether the error has the cause
//	lacks CAUSE            the opposite
//	trait NAME             reports whether the error has the trait
//	code N                 returns 0 for nil, or else the error's code, which is N if it has none
//	status                 returns something that holds the error's code
func (c *compiler) errorSummary(text string) model.ErrorSummary {
	verb, operand, _ := strings.Cut(text, " ")
	cause := model.Cause(operand)
	failed := model.Test{Ask: model.IsError}
	either := func(t model.Test, yes, no model.End) model.ErrorSummary {
		return model.ErrorSummary{OfError: true, Courses: []model.Course{
			{When: []model.Test{t}, End: yes},
			{When: []model.Test{t.Negated()}, End: no},
		}}
	}
	made := model.Error{Form: model.Fresh}
	if cause != "" {
		made = model.Sentinel(cause)
	}
	switch role := model.ErrorRole(verb); role {
	case "":
	case model.FindsValue, model.FindsType, model.Formats, model.Joins:
		return model.ErrorSummary{Role: role}
	case "new":
		return model.ErrorSummary{Courses: []model.Course{{End: model.End{Error: made}}}}
	case "same":
		return either(failed, model.End{Error: model.Error{Form: model.Bare}, KeepsCode: true}, model.End{})
	case "wrap":
		made.Form = model.Wrapped
		return either(failed, model.End{Error: made, KeepsCode: true}, model.End{})
	case "has", "lacks":
		return either(model.Test{Ask: model.HasCause, Cause: cause, Not: verb == "lacks"}, model.End{Flag: model.Yes}, model.End{Flag: model.No})
	case "trait":
		return either(model.Test{Ask: model.HasTrait, Cause: cause}, model.End{Flag: model.Yes}, model.End{Flag: model.No})
	case "status":
		return either(failed, model.End{KeepsCode: true}, model.End{KeepsCode: true, Flag: model.Yes})
	case "code":
		fallback, err := strconv.Atoi(operand)
		if err != nil {
			c.failf("errors: code: %w", err)
		}
		uncoded := model.Test{Ask: model.InRange}
		return model.ErrorSummary{OfError: true, Courses: []model.Course{
			{When: []model.Test{failed.Negated()}},
			{When: []model.Test{failed, uncoded}, End: model.End{Code: fallback}},
			{When: []model.Test{failed, uncoded.Negated()}, End: model.End{KeepsCode: true}},
		}}
	default:
		c.failf("errors: %q is not known", verb)
	}
	return model.ErrorSummary{}
}
