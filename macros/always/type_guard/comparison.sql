{#
    The incoming `columns`, and those whose type differs from the table's: the `lossless` ones, and the `suspects`,
    each with its count of `misfits`. Rows are read only if there are suspects; `total` is their number.
#}
{% macro _compare_with_table(table, incoming) %}
    {% set described = hindsight._describe_columns([table, incoming.relation] if incoming.relation else [table]) %}
    {% set columns = described[1] if incoming.relation else incoming.columns %}
    {% set differing = hindsight._differing_columns(described[0], columns, incoming.ignored or []) %}
    {% set comparison = {
        'columns': columns,
        'lossless': differing | rejectattr('misfit') | list,
        'suspects': differing | selectattr('misfit') | list,
    } %}
    {% if comparison.suspects %}
        {% do hindsight._judge_suspects(table, incoming, comparison) %}
    {% endif %}
    {{ return(comparison) }}
{% endmacro %}


{% macro _judge_suspects(table, incoming, comparison) %}
    {% do comparison.update(total=hindsight._count_misfits(comparison.suspects, hindsight._incoming_rows(incoming))) %}

    {# The type that a bare null gets says nothing about what the model means. #}
    {% set null_type = '^(' ~ hindsight._traits().null_type ~ ')$' %}
    {% for column in comparison.suspects if not column.has_values and not column.is_refused %}
        {% do column.update(is_bare_null=modules.re.findall(null_type, column.incoming_type | lower) | length > 0) %}
    {% endfor %}

    {% if incoming.deletions %}
        {% do hindsight._count_changed_deletions(comparison, incoming.deletions) %}
    {% elif model.resource_type == 'model' and comparison.suspects | selectattr('misfits') | list %}
        {% do hindsight._recount_unmerged_columns(table, incoming, comparison.suspects) %}
    {% endif %}
{% endmacro %}


{% macro _differing_columns(stored_columns, incoming_columns, ignored) %}
    {% set ignores_case = hindsight._traits().columns_ignore_case %}
    {% set stored_by_name = {} %}
    {% for stored in stored_columns %}
        {% do stored_by_name.update({stored.name | lower if ignores_case else stored.name: stored}) %}
    {% endfor %}

    {% set differing = [] %}
    {% for incoming in incoming_columns if incoming.name | lower not in ignored %}
        {% set stored = stored_by_name.get(incoming.name | lower if ignores_case else incoming.name) %}
        {% if stored and stored.type != incoming.type %}
            {% do differing.append(hindsight._column_difference(stored, incoming)) %}
        {% endif %}
    {% endfor %}
    {{ return(differing) }}
{% endmacro %}


{# `misfit` is SQL, or none where every value is sure to fit. #}
{% macro _column_difference(stored, incoming) %}
    {% set incoming_type = hindsight._parse_type(incoming.type) %}
    {% set stored_type = hindsight._parse_type(stored.type) %}
    {% set column = {
        'name': stored.name,
        'stored_type': stored.type,
        'incoming_type': incoming.type,
        'changes_fields': hindsight._changes_fields(incoming.type, stored.type),
        'value': hindsight._quote(incoming.name),
    } %}
    {% if hindsight._is_lossless(incoming_type, stored_type) %}
        {{ return(dict(column, misfit=none)) }}
    {% elif not hindsight._warehouse('is_assignable')(incoming_type, stored_type) %}
        {{ return(dict(column, misfit='true', is_refused=true)) }}
    {% endif %}
    {{ return(dict(column, misfit=hindsight._misfit(column.value, incoming_type, stored_type))) }}
{% endmacro %}


{# Whether a struct gains or loses fields where dbt treats them as columns. on_schema_change decides about that. #}
{% macro _changes_fields(incoming_type, stored_type) %}
    {% set field = '[<(,]\\s*[`"]?(\\w+)[`"]? ' %}
    {% set differ = modules.re.findall(field, incoming_type) | sort != modules.re.findall(field, stored_type) | sort %}
    {{ return(differ and hindsight._traits().has_positional_structs) }}
{% endmacro %}


{# One scan for all suspects. Gives each its `misfits` and `has_values`, and returns the number of rows. #}
{% macro _count_misfits(suspects, rows) %}
    {% set sql %}
        select
            count(*) as total
            {%- for column in suspects %},
            count(case when {{ column.value }} is not null then 1 end) as values_{{ loop.index }},
            count(case when {{ column.misfit }} then 1 end) as misfits_{{ loop.index }}
            {%- endfor %}
        from {{ rows }}
    {% endset %}
    {% set counts = hindsight._query(sql)[0] %}

    {% for column in suspects %}
        {% do column.update({
            'misfits': counts['misfits_' ~ loop.index] | int,
            'has_values': counts['values_' ~ loop.index] | int > 0,
        }) %}
    {% endfor %}
    {{ return(counts.total | int) }}
{% endmacro %}
