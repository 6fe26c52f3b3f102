{#
    All that the package asks of a warehouse. Each macro dispatches hindsight_NAME to the warehouse's own file, or else
    to default.sql. The comments say what each must return. traits.sql has the plain facts, and the operations have an
    interface.sql of their own. See docs/adding-a-warehouse.md.
#}


{# ---- Recording ---- #}

{# True if the package works on this adapter. An adapter inherits its parent's macros, so name yours exactly. #}
{% macro _is_supported() %}
    {{ return(adapter.dispatch('hindsight_is_supported', 'hindsight')()) }}
{% endmacro %}

{#
    None, unless the catalog of the history `table` cannot hold it. Then the reason and the cure, to follow "because".
    Each of the package's models asks, so it must send nothing once the table exists.
#}
{% macro _why_catalog_is_unfit(table) %}
    {{ return(adapter.dispatch('hindsight_why_catalog_is_unfit', 'hindsight')(table)) }}
{% endmacro %}

{#
    The type for each kind of stored column: text, integer (64 bits), float (64 bits), boolean, and timestamp
    (microseconds, and no session setting shifts it). dbt's own type macros give narrower or session-dependent types.
#}
{% macro _column_types() %}
    {{ return(adapter.dispatch('hindsight_column_types', 'hindsight')()) }}
{% endmacro %}

{# A literal that reads back as `text`, whatever it holds. dbt's escaping handles neither backslashes nor line ends. #}
{% macro _text_literal(text) %}
    {{ return(adapter.dispatch('hindsight_text_literal', 'hindsight')(text)) }}
{% endmacro %}

{#
    For SQL text that holds a JSON array of arrays: `rows`, a from-clause item with a row for each inner array, and
    `value`, an expression that reads one position of it as text. In `value`, # stands for the position, from 0.
#}
{% macro _json_rows(json) %}
    {{ return(adapter.dispatch('hindsight_json_rows', 'hindsight')(json)) }}
{% endmacro %}

{#
    The table's catalog entry, in one statement if it exists: `columns` (lower case; empty if the table is missing),
    `has_schema`, and `denied`: those of create, insert, select, update, delete and alter that are sure to fail.
    Optionally `lacks_unicode`, if the database cannot hold every character, and `repairs`: statements with which the
    owner gives one of the package's tables what a new one would have. Or no columns and a `failure`, if it is refused.
#}
{% macro _try_inspect_table(table) %}
    {{ return(adapter.dispatch('hindsight_inspect_table', 'hindsight')(table)) }}
{% endmacro %}

{#
    Runs the statements and commits them: all or none, if the warehouse has transactions. Where SQL can catch an error,
    hindsight_commit returns the failure (see failures.sql). That keeps a run green on dbt 2.0, whose Jinja cannot.
#}
{% macro _try_commit(statements) %}
    {% set failure = adapter.dispatch('hindsight_commit', 'hindsight')(statements) %}
    {{ return(failure if failure is mapping else none) }}
{% endmacro %}

{# Sends one statement as it is. Returns none, or a failure as above. #}
{% macro _try_execute(sql) %}
    {{ return(adapter.dispatch('hindsight_try_execute', 'hindsight')(sql)) }}
{% endmacro %}

{# Statements that let processes take turns at this table until they commit, and that make its schema if asked. #}
{% macro _begin_ddl(table, create_schema) %}
    {{ return(adapter.dispatch('hindsight_begin_ddl', 'hindsight')(table, create_schema)) }}
{% endmacro %}

{# Statements that make a table that never expires, unless it exists. `definitions` are "name type" texts. #}
{% macro _create_lasting_table(table, definitions) %}
    {{ return(adapter.dispatch('hindsight_create_lasting_table', 'hindsight')(table, definitions)) }}
{% endmacro %}

{# Statements that index a new history table, or an empty list. #}
{% macro _index_history(table) %}
    {{ return(adapter.dispatch('hindsight_index_history', 'hindsight')(table)) }}
{% endmacro %}

{# Statements that add columns, unless they exist. They may add none, if the table is in use or is another role's. #}
{% macro _add_columns(table, definitions) %}
    {{ return(adapter.dispatch('hindsight_add_columns', 'hindsight')(table, definitions)) }}
{% endmacro %}

{#
    A statement for _commit that inserts the rows of `query`. Here and elsewhere a statement is text, unless the
    warehouse's own commit takes more.
#}
{% macro _insert_into(table, columns, query) %}
    {{ return(adapter.dispatch('hindsight_insert_into', 'hindsight')(table, columns, query)) }}
{% endmacro %}

{# A statement that gives the rows that meet `condition` new `values`: SQL, by column. #}
{% macro _update_rows(table, values, condition) %}
    {{ return(adapter.dispatch('hindsight_update_rows', 'hindsight')(table, values, condition)) }}
{% endmacro %}

{% macro _delete_rows(table, condition) %}
    {{ return(adapter.dispatch('hindsight_delete_rows', 'hindsight')(table, condition)) }}
{% endmacro %}

{#
    Statements that insert several JSON literals whole or not at all. Where the role's rights rule that out, the first
    literal goes last: it holds the row that stands for the invocation. `select` ends where its from-clause item goes.
#}
{% macro _insert_in_parts(table, columns, select, literals) %}
    {{ return(adapter.dispatch('hindsight_insert_in_parts', 'hindsight')(table, columns, select, literals)) }}
{% endmacro %}

{#
    SQL for the UTC time of an insert into the history `table`, by the warehouse's clock. That puts runs in order
    whatever their own machines' clocks say. `invocation` has the run's `started_at` and `recorded_at`.
#}
{% macro _insert_time(table, invocation) %}
    {{ return(adapter.dispatch('hindsight_insert_time', 'hindsight')(table, invocation)) }}
{% endmacro %}

{# SQL for the timestamp `time`, moved by as much as `to` is later than `from`. #}
{% macro _shifted_time(time, from, to) %}
    {{ return(adapter.dispatch('hindsight_shifted_time', 'hindsight')(time, from, to)) }}
{% endmacro %}

{# True if dbt may leave this node's table as it is, and report 0 rows. #}
{% macro _may_skip_build(node) %}
    {{ return(adapter.dispatch('hindsight_may_skip_build', 'hindsight')(node)) }}
{% endmacro %}


{# ---- The marts ---- #}

{# SQL for the MD5 of a text, in lower-case hex. Not dbt.hash, which projects override with other algorithms. #}
{% macro _md5(expression) %}
    {{ return(adapter.dispatch('hindsight_md5', 'hindsight')(expression)) }}
{% endmacro %}

{# SQL for the UTC time that many days ago, of the stored timestamp type. #}
{% macro _days_ago(days) %}
    {{ return(adapter.dispatch('hindsight_days_ago', 'hindsight')(days)) }}
{% endmacro %}

{#
    A query for the rows of `results` with the date of their recorded_at as `finished_on`, such that a filter on it
    skips other days. It may leave out results that ran more than `longest_run_days` earlier.
#}
{% macro _with_finish_day(results, longest_run_days) %}
    {{ return(adapter.dispatch('hindsight_with_finish_day', 'hindsight')(results, longest_run_days)) }}
{% endmacro %}

{# `rows`, a from-clause item with a row for each comma-separated part, and `value`, the expression for the part. #}
{% macro _split_to_rows(expression) %}
    {{ return(adapter.dispatch('hindsight_split_to_rows', 'hindsight')(expression)) }}
{% endmacro %}

{#
    One statement that lists the views in `view`'s schema and locks none. Its columns are `name` and `text`: enough of
    the definition to show an alias. Optionally `access`, which is "foreign" if another role owns the view, and
    `readers`, a JSON array of the lower-case names of the roles that may select from it. Where a view follows a
    relation that is renamed: `reads`, a JSON array of the present [schema, name] of each relation that it reads.
#}
{% macro _list_views_sql(view) %}
    {{ return(adapter.dispatch('hindsight_list_views_sql', 'hindsight')(view)) }}
{% endmacro %}

{#
    Makes `view` from `query` in the model's transaction, in the place of `existing` (a relation, or none), and drops
    nothing else. Returns none, or the `kind` of refusal (busy, rights, upstream, shape or catalog) and its `reason`.
#}
{% macro _replace_view(view, query, existing) %}
    {{ return(adapter.dispatch('hindsight_replace_view', 'hindsight')(view, query, existing)) }}
{% endmacro %}

{#
    Gives a view that was just made its `grants`, which may be empty. Those of `existing` must then be gone; the default
    leaves that to replace_view, unless dbt's copy_grants says that they stay. Returns none, or why it can have none.
#}
{% macro _grant_view(view, grants, existing) %}
    {{ return(adapter.dispatch('hindsight_grant_view', 'hindsight')(view, grants, existing)) }}
{% endmacro %}

{# Does what dbt's own materialization does to a new view, besides grants and hooks. Returns nothing. #}
{% macro _finish_view(view) %}
    {% do adapter.dispatch('hindsight_finish_view', 'hindsight')(view) %}
{% endmacro %}


{# ---- Triage ---- #}

{# SQL for a value as text, which differs whenever the values do. The default of `varies` gives it any type. #}
{% macro _any_as_text(expression) %}
    {{ return(adapter.dispatch('hindsight_any_as_text', 'hindsight')(expression)) }}
{% endmacro %}

{# SQL for a whole row of `table`, which the query calls `alias`, as JSON text. #}
{% macro _row_as_json(alias, table) %}
    {{ return(adapter.dispatch('hindsight_row_as_json', 'hindsight')(alias, table)) }}
{% endmacro %}

{#
    Whether a select, insert, update or delete would work on one of the package's tables, or whether it could be
    created. A refusal is false, even for an unknown database. Only a warehouse that does not answer is an error.
#}
{% macro _may(right, table) %}
    {{ return(adapter.dispatch('hindsight_may', 'hindsight')(right, table)) }}
{% endmacro %}


{# ---- Names and listings ---- #}

{# The name as a quoted identifier. dbt's own quoting leaves a quote mark inside the name as it is. #}
{% macro _quote(name) %}
    {{ return(adapter.dispatch('hindsight_quote', 'hindsight')(name)) }}
{% endmacro %}

{#
    A query that lists a schema, whatever the letter case of its name, or none if the schema is known to be missing.
    Its columns are table_catalog, table_schema, table_name, table_type (as in information_schema) and table_comment.
    Optionally table_format, as dbt's relations name it, and why_not_copied, for a table that cannot be cloned.
#}
{% macro _list_tables_sql(database, schema) %}
    {{ return(adapter.dispatch('hindsight_list_tables_sql', 'hindsight')(database, schema)) }}
{% endmacro %}

{# The names of the schemas in a relation's database. #}
{% macro _list_schemas(relation) %}
    {{ return(adapter.dispatch('hindsight_list_schemas', 'hindsight')(relation)) }}
{% endmacro %}

{# Whether the table's schema exists. Its name came from an argument, and must not be pasted into SQL. #}
{% macro _has_schema(table) %}
    {{ return(adapter.dispatch('hindsight_has_schema', 'hindsight')(table)) }}
{% endmacro %}


{# ---- Cloning ---- #}

{#
    Statements that, through _commit, make `to` a writable copy of `from`. If one fails, `existing` (an entry of
    _list_tables, or none) must be left as it was.
#}
{% macro _copy_table(from, to, existing) %}
    {{ return(adapter.dispatch('hindsight_copy_table', 'hindsight')(from, to, existing)) }}
{% endmacro %}

{# The other relations that go or change when `tables` are dropped: `database`, `schema`, `identifier`, `is_view`. #}
{% macro _changed_by_replacing(tables) %}
    {{ return(adapter.dispatch('hindsight_changed_by_replacing', 'hindsight')(tables)) }}
{% endmacro %}


{# ---- The type guard ---- #}

{#
    The columns of the relations, in one list and in as few statements as can be. Each has `side` (its relation's
    position, from 1), `name`, and the whole `type`, of which dbt's own metadata leaves parts out.
#}
{% macro _list_columns(relations) %}
    {{ return(adapter.dispatch('hindsight_list_columns', 'hindsight')(relations)) }}
{% endmacro %}

{# The columns of the running node's query in brackets, as above. None if the query cannot run by itself. #}
{% macro _describe_query(query) %}
    {{ return(adapter.dispatch('hindsight_describe_query', 'hindsight')(query)) }}
{% endmacro %}

{# How the guard can read the rows that dbt says are in `staged`: "staged", "query" (the model's own), or "none". #}
{% macro _source_of_incoming_rows(staged) %}
    {{ return(adapter.dispatch('hindsight_source_of_incoming_rows', 'hindsight')(staged)) }}
{% endmacro %}

{# How the guard sees a node that dbt builds without staging its rows: "query" or "none". None if dbt stages them. #}
{% macro _unstaged_coverage(node) %}
    {{ return(adapter.dispatch('hindsight_unstaged_coverage', 'hindsight')(node)) }}
{% endmacro %}

{#
    A type that is no array or struct, from its lower-case `word` and the numbers in its brackets. None makes it a
    family of its own. Otherwise `family`, with what the family needs:
      exact: scale (none if unbounded), low and high (whole-number bounds)     float: bits of mantissa
      text, bytes: length, is_enum, is_padded     timestamp, time: precision, takes_dates, and zone,
      which is none, instant or offset
#}
{% macro _parse_scalar_type(word, sizes) %}
    {{ return(adapter.dispatch('hindsight_parse_scalar_type', 'hindsight')(word, sizes)) }}
{% endmacro %}

{# False if an insert refuses the `incoming` type for a `stored` column, whatever the values. #}
{% macro _is_assignable(incoming, stored) %}
    {{ return(adapter.dispatch('hindsight_is_assignable', 'hindsight')(incoming, stored)) }}
{% endmacro %}

{#
    SQL that is true for a value that does not survive the trip into the `stored` type and back. The types can be of
    any two families. The SQL must never raise an error itself.
#}
{% macro _scalar_misfit(value, incoming, stored) %}
    {{ return(adapter.dispatch('hindsight_scalar_misfit', 'hindsight')(value, incoming, stored)) }}
{% endmacro %}

{# The same for an array. `condition` is true for an `element` that does not fit. #}
{% macro _array_misfit(value, stored, element, condition) %}
    {{ return(adapter.dispatch('hindsight_array_misfit', 'hindsight')(value, stored, element, condition)) }}
{% endmacro %}

{# The same for a struct. `conditions` has, for each incoming field, the SQL that finds its misfits. #}
{% macro _struct_misfit(value, stored, conditions) %}
    {{ return(adapter.dispatch('hindsight_struct_misfit', 'hindsight')(value, stored, conditions)) }}
{% endmacro %}

{# SQL for a model that turns `value` into the type with this catalog name, as a person would write it. #}
{% macro _cast_to_write(value, type) %}
    {{ return(adapter.dispatch('hindsight_cast_to_write', 'hindsight')(value, type)) }}
{% endmacro %}

{#
    None, unless dbt writes the running model with a plain merge. Then a list of the conditions that the merge needs
    besides the model's key and predicates.
#}
{% macro _merge_conditions() %}
    {{ return(adapter.dispatch('hindsight_merge_conditions', 'hindsight')()) }}
{% endmacro %}

{# What dbt's alter_column_type drops with these columns, as a list of texts such as "view analytics.orders". #}
{% macro _dropped_by_retyping(table, column_names) %}
    {{ return(adapter.dispatch('hindsight_dropped_by_retyping', 'hindsight')(table, column_names)) }}
{% endmacro %}

{#
    Raising an error rolls a backup back, and committing first would also commit the model's pre-hooks. So this sets
    the rows aside where a rollback cannot reach, and rolls the model's transaction back. It returns the `query` that
    yields them, `is_capped` if it applied `cap` (an order by and limit), and the statements to run `afterwards`.
#}
{% macro _carry_across_rollback(rows, columns, cap) %}
    {{ return(adapter.dispatch('hindsight_carry_across_rollback', 'hindsight')(rows, columns, cap)) }}
{% endmacro %}

{# Makes the table's schema, while other threads may be doing the same. Returns nothing. #}
{% macro _create_private_schema(table) %}
    {% do adapter.dispatch('hindsight_create_private_schema', 'hindsight')(table) %}
{% endmacro %}

{# SQL that makes a table from a query, with a comment that _list_tables shows. `comment` is a literal. #}
{% macro _create_commented_table(table, query, comment) %}
    {{ return(adapter.dispatch('hindsight_create_commented_table', 'hindsight')(table, query, comment)) }}
{% endmacro %}

{# Drops the relation in which dbt staged the node's rows, if an error would leave it behind. Returns nothing. #}
{% macro _drop_staging(relation) %}
    {% do adapter.dispatch('hindsight_drop_staging', 'hindsight')(relation) %}
{% endmacro %}


{# ---- Monitors ---- #}

{# Sends any settings that keep a monitor's query quick. They must last only for the test. Returns nothing. #}
{% macro _prepare_for_monitor() %}
    {% do adapter.dispatch('hindsight_prepare_for_monitor', 'hindsight')() %}
{% endmacro %}

{#
    SQL for the seconds since 1970 of a date or a timestamp, whatever the session's zone. A date, and a timestamp
    without a zone, count as UTC.
#}
{% macro _epoch_seconds(expression) %}
    {{ return(adapter.dispatch('hindsight_epoch_seconds', 'hindsight')(expression)) }}
{% endmacro %}

{# The same in whole days, for a warehouse that has a quicker way to them. #}
{% macro _epoch_days(expression) %}
    {{ return(adapter.dispatch('hindsight_epoch_days', 'hindsight')(expression)) }}
{% endmacro %}

{# SQL that is true if the value is a date, and false if it is a timestamp. #}
{% macro _is_date(expression) %}
    {{ return(adapter.dispatch('hindsight_is_date', 'hindsight')(expression)) }}
{% endmacro %}

{# A constant for a date such as 2026-01-31. Compared with a bare date or timestamp, it lets partitions be skipped. #}
{% macro _date_literal(text) %}
    {{ return(adapter.dispatch('hindsight_date_literal', 'hindsight')(text)) }}
{% endmacro %}

{# `rows`, a from-clause item with a row for each whole number from `first` to `last`, and the number's `value`. #}
{% macro _numbers_between(first, last) %}
    {{ return(adapter.dispatch('hindsight_numbers_between', 'hindsight')(first, last)) }}
{% endmacro %}

{# SQL that is true if the adapter cannot have given this rows_affected for a table that it did not count. #}
{% macro _is_real_row_count(expression) %}
    {{ return(adapter.dispatch('hindsight_is_real_row_count', 'hindsight')(expression)) }}
{% endmacro %}


{# ---- Importing ---- #}

{# A statement that makes a table for the rest of one _commit. If that fails, the table must not stay for good. #}
{% macro _create_scratch_table(table, definitions) %}
    {{ return(adapter.dispatch('hindsight_create_scratch_table', 'hindsight')(table, definitions)) }}
{% endmacro %}
