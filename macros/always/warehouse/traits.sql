{#
    The plain facts about a warehouse. Its hindsight_traits returns those that differ from these defaults.

    max_statement_bytes     The most SQL that one statement may have.
    has_transactions        Whether a failed statement can leave one open.
    view_configs            The configs that take effect only when a view is made.
    drops_dependent_views   Whether dbt drops the views on a table or view when it builds that anew.
    bills_by_column         Whether a query costs money for each column that it reads, however few rows it returns.
    unquoted_names          What becomes of an unquoted name: kept, lower or upper.
    ..._ignore_case         Whether they do so even when quoted.
    null_type               A regular expression for the lower-case type that a bare null gets.
    has_positional_structs  Whether a struct's fields are assigned by position, and dbt treats them as columns.
    zoned_timestamp         The type that keeps the offset of a text such as 2026-01-31 09:00:00+01:00.
    day_first_date          SQL that reads the text # as a date such as 31/12/2026.
    hidden_columns          The lower-case names that a query can use, though a table does not list them.
    cte_fence               What stands after a CTE's "as" to keep the planner from merging it into the next.
    many_ctes               What stands for <ctes>, a long chain of which the later ones read only the <last>.
    logged_error            A regular expression for what follows "adapter: " in dbt's log, with the error as its group.
    error_envelope          Regular expressions for what a client puts around an error, each with its replacement.
    bare_value              A regular expression for an error that may hold a value without quotes. Only group 1 stays.
    error_kinds             More pairs for _known_error_kinds, which come first.
    harmless_phrases        More regular expressions for error_wordings.sql.
#}
{% macro _traits() %}
    {%- set defaults = {
        'max_statement_bytes': 1000000,
        'has_transactions': true,
        'view_configs': ['grants'],
        'drops_dependent_views': false,
        'bills_by_column': false,
        'unquoted_names': 'kept',
        'max_name_bytes': 255,
        'columns_ignore_case': true,
        'tables_ignore_case': false,
        'null_type': 'null',
        'has_positional_structs': false,
        'zoned_timestamp': 'timestamp with time zone',
        'day_first_date': "to_date(#, 'DD/MM/YYYY')",
        'hidden_columns': [],
        'cte_fence': '',
        'many_ctes': '<ctes>',
        'logged_error': '\\w+ error: (.+)',
        'error_envelope': [],
        'bare_value': none,
        'error_kinds': [],
        'harmless_phrases': [],
    } %}
    {{- return(dict(defaults, **hindsight._warehouse('traits')())) }}
{% endmacro %}
