// Package rates has too few functions without a context to count as a layer.
package rates

import "database/sql"

func Postage(db *sql.DB) (cents int) {
	db.QueryRow("SELECT cents FROM postage").Scan(&cents)
	return cents
}

func Tax(db *sql.DB) (percent int) {
	db.QueryRow("SELECT percent FROM tax").Scan(&percent)
	return percent
}
