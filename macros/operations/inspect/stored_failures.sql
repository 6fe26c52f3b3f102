{# The table that store_failures leaves. It outlives its run, and nothing in it says which run that was. #}

{# Prints the stored rows if they are sure to be the latest run's, and the best view. Returns whether it did. #}
{% macro _show_current_failures(test, recipe, options) %}
    {% set node = test.node %}
    {# With only the flag --store-failures, a later run may have left the table as it was. #}
    {% set table = hindsight._failures_table(node) if node.config.store_failures else none %}
    {% if not table or (recipe and not hindsight._holds_whole_rows(table, test, recipe)) %}
        {{ return(false) }}
    {% endif %}

    {% set results = hindsight._recent_results([node.unique_id] + hindsight._upstream_ids(node)) %}
    {% set result = results.get(node.unique_id) %}
    {% if not hindsight._found_failures(result) %}
        {{ return(false) }}
    {% endif %}
    {% for other in results.values() if other.ran_at > result.ran_at %}
        {{ return(false) }}
    {% endfor %}

    {% set count = hindsight._query('select count(*) as stored_rows from ' ~ table)[0].stored_rows %}
    {% if not count or (hindsight._counts_rows(node) and count != result.failures) %}
        {{ return(false) }}
    {% endif %}

    {% do print(node.name ~ ' reads its stored failures in ' ~ table) %}
    {% set origin = 'from its last run, at ' ~ hindsight._minute_text(result.executed_at)
        ~ '. For the rows that fail now, add "stored: false".' %}
    {% do hindsight._print_stored_rows(node, table, options, origin) %}
    {{ return(true) }}
{% endmacro %}


{# For "stored: true". #}
{% macro _show_requested_failures(node, options) %}
    {% set table = hindsight._failures_table(node) %}
    {% if not table %}
        {% do hindsight._fail(
            node.name ~ ' has no table of stored failures of its own in the target "' ~ target.name ~ '".'
            ~ ' Leave out "stored", or run the test with --store-failures, under a name that no other test has.'
        ) %}
    {% endif %}
    {% do print(node.name ~ ' reads its stored failures in ' ~ table) %}
    {% do hindsight._print_stored_rows(node, table, options, hindsight._unknown_origin()) %}
{% endmacro %}


{# When no row fails any more, stored rows are the only trace of why the test failed. #}
{% macro _show_earlier_failures(node, options) %}
    {% set table = hindsight._failures_table(node) %}
    {% if table and hindsight._found_failures(hindsight._recent_results([node.unique_id]).get(node.unique_id)) %}
        {% do print('\nIts last run found some. Its stored failures are in ' ~ table) %}
        {% do hindsight._print_stored_rows(node, table, options, hindsight._unknown_origin()) %}
    {% endif %}
{% endmacro %}


{% macro _unknown_origin() %}
    {{ return('from the last run that stored failures. The test may have run again since.') }}
{% endmacro %}


{# None also for a view, which stores nothing, and for a table that two tests with one name overwrite in turn. #}
{% macro _failures_table(node) %}
    {% set relation = hindsight._built_relation(node) %}
    {% if not relation or not relation.is_table %}
        {{ return(none) }}
    {% endif %}
    {% set namesakes = hindsight._whole_collection('nodes').values() | selectattr('alias', 'equalto', node.alias) %}
    {{ return(relation if namesakes | selectattr('schema', 'equalto', node.schema) | list | length == 1 else none) }}
{% endmacro %}


{% macro _holds_whole_rows(table, test, recipe) %}
    {% if 'carry' not in recipe %}
        {{ return(false) }}
    {% endif %}
    {% do hindsight._require_tested_relation(test) %}
    {% set stored_columns = hindsight._columns_of('', table) %}
    {{ return(not hindsight._columns_of(test.ctes, test.arguments.model) | reject('in', stored_columns) | list) }}
{% endmacro %}


{% macro _print_stored_rows(node, table, options, origin) %}
    {% set query = 'select * from ' ~ table %}
    {% set rule = hindsight._tested_text(node, node.test_metadata.kwargs) if node.test_metadata else node.raw_code %}
    {% set query = hindsight._narrowed_query('', query, rule, node, options, table) %}
    {% set sample = hindsight._counted_sample('', query, options.limit) %}
    {% do hindsight._print_sample(hindsight._count_text(sample.count, 'row') ~ ' ' ~ origin, sample) %}
{% endmacro %}
