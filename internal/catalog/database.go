package catalog

import "slices"

// The modules of database/sql drivers, without their major versions. The
// drivers of object mappers require one of these.
var (
	embeddedDrivers = []string{
		"github.com/glebarez/go-sqlite",
		"github.com/mattn/go-sqlite3",
		"modernc.org/sqlite",
	}
	networkDrivers = []string{
		"github.com/ClickHouse/clickhouse-go",
		"github.com/denisenkom/go-mssqldb",
		"github.com/go-sql-driver/mysql",
		"github.com/googleapis/go-sql-spanner",
		"github.com/jackc/pgx",
		"github.com/lib/pq",
		"github.com/microsoft/go-mssqldb",
		"github.com/sijms/go-ora",
		"github.com/snowflakedb/gosnowflake",
		"github.com/trinodb/trino-go-client",
	}
)

// EmbedsDatabase reports whether code that uses some modules has a database
// in its own process, and no driver for any other.
func EmbedsDatabase(uses func(module string) bool) bool {
	return slices.ContainsFunc(embeddedDrivers, uses) && !slices.ContainsFunc(networkDrivers, uses)
}
