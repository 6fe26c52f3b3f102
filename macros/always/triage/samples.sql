{#
    Copies rows from the tables that store_failures is about to overwrite. A test's SQL is never run
    again: it can fail where dbt's count(*) did not, and its rows may have changed. Returns none, or the failure.
#}
{% macro _store_samples(invocation, rows, results) %}
    {% if not (hindsight._setting('hindsight_sample_rows') or hindsight._state('settings').get('has_sample_meta')) %}
        {{ return(none) }}
    {% endif %}

    {% set result_of = hindsight._results_by_id(results) %}
    {% set parent_limits = {} %}
    {% set selects = [] %}
    {% set unstored = [] %}

    {% for row in rows if row.resource_type == 'test' and row.status in ['fail', 'warn'] %}
        {% set node = result_of[row.unique_id].node %}
        {% set limit = hindsight._sample_limit(node, row.tested_unique_id, parent_limits) %}
        {% set stores = node.config.store_failures if node.config.store_failures is boolean else flags.STORE_FAILURES %}
        {% if limit and stores and node.config.store_failures_as not in ['view', 'ephemeral'] %}
            {% do selects.append(hindsight._sample_select(invocation, row, node, limit)) %}
        {% elif limit %}
            {% do unstored.append(row.name) %}
        {% endif %}
    {% endfor %}

    {% if unstored %}
        {% set others = ' and ' ~ (unstored | length - 1) ~ ' more' if unstored | length > 1 else '' %}
        {% do hindsight._say(
            'no rows were sampled for ' ~ unstored[0] ~ others ~ '. Samples come from the tables of store_failures:'
            ~ ' set store_failures: true, or pass --store-failures.'
        ) %}
    {% endif %}
    {{ return(hindsight._insert_samples(selects) if selects else none) }}
{% endmacro %}


{# A test that is attached to nothing can return any parent's rows, so the strictest parent decides. #}
{% macro _sample_limit(test, tested_id, parent_limits) %}
    {% set parents = [tested_id] if tested_id else test.depends_on.nodes %}
    {% if 'hindsight_sample_rows' in hindsight._meta(test) or not parents %}
        {{ return(hindsight._node_setting('hindsight_sample_rows', test)) }}
    {% endif %}

    {% set limits = [] %}
    {% for parent in parents %}
        {% if parent not in parent_limits %}
            {% set limit = hindsight._node_setting('hindsight_sample_rows', hindsight._graph_node(parent)) %}
            {% do parent_limits.update({parent: limit}) %}
        {% endif %}
        {% do limits.append(parent_limits[parent]) %}
    {% endfor %}
    {{ return(limits | min) }}
{% endmacro %}


{# In the order of _insert_samples's columns. #}
{% macro _sample_select(invocation, row, node, limit) -%}
    {%- set failures = hindsight._node_relation(node) -%}
    select
        {{ hindsight._text_literal(local_md5(invocation.invocation_id ~ row.unique_id)) }},
        {{ hindsight._text_literals([invocation.project_name, invocation.environment, row.unique_id, row.name]) }},
        {{ hindsight._time_literal(row.executed_at) }},
        {{ hindsight._time_literal(invocation.recorded_at) }},
        {{ hindsight._warehouse('row_as_json')('hindsight_row', failures) }}
    from (select * from {{ failures }} limit {{ limit }}) as hindsight_row
{%- endmacro %}


{% macro _insert_samples(selects) %}
    {% set columns = {
        'result_id': 'text',
        'project_name': 'text',
        'environment': 'text',
        'unique_id': 'text',
        'test_name': 'text',
        'executed_at': 'timestamp',
        'recorded_at': 'timestamp',
        'row_json': 'text',
    } %}
    {% set table = hindsight._samples_table() %}
    {% set catalog_entry = hindsight._prepare_table(table, columns) %}
    {% if not catalog_entry.columns or 'insert' in catalog_entry.denied %}
        {{ return(catalog_entry.failure or {'reason': 'this connection may not write to ' ~ table ~ '.'}) }}
    {% endif %}

    {% set statements = [] %}
    {% set longest = selects | map('length') | max %}
    {% for batch in selects | batch([[hindsight._statement_share(0.9) // longest, 50] | min, 1] | max) %}
        {% do statements.append(hindsight._warehouse('insert_into')(table, columns, batch | join('\nunion all\n'))) %}
    {% endfor %}
    {{ return(hindsight._try_commit(statements)) }}
{% endmacro %}
