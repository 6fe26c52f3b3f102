{# The cast comes first: it is the one way that works whatever else the model does. #}
{% macro _ways_forward(node, table, findings) %}
    {% set lines = ["To keep the table's types, write these casts. They may round or cut values:"] %}
    {% for finding in findings %}
        {% do lines.append('  ' ~ hindsight._column_cast(finding.name, finding.stored_type)) %}
    {% endfor %}
    {% do lines.extend(hindsight._way_to_new_types(node, findings)) %}

    {# Under warn the warehouse would refuse these itself. #}
    {% if not findings | selectattr('is_refused') | rejectattr('is_retyped') | list %}
        {% set dropped = hindsight._dropped_text(table, findings) %}
        {% set caution = ' dbt then drops ' ~ dropped if dropped else '' %}
        {% do lines.append('To let dbt go ahead, set meta.hindsight_type_guard to warn.' ~ caution) %}
    {% endif %}
    {{ return(lines | join('\n')) }}
{% endmacro %}


{# A full refresh runs other code where the model has branches, and would make the old types again. #}
{% macro _way_to_new_types(node, findings) %}
    {% if node.resource_type == 'snapshot' or node.config.full_refresh is false %}
        {{ return(['To take the new types, alter the table yourself.']) }}
    {% elif 'is_incremental' not in node.raw_code %}
        {{ return(['To take the new types, rebuild with --full-refresh.', '  ' ~ hindsight._full_refresh_caution()]) }}
    {% endif %}

    {% set lines = ['To take the new types, make sure that a first build gives them too, then use --full-refresh:'] %}
    {% for finding in findings %}
        {% do lines.append('  ' ~ hindsight._column_cast(finding.name, finding.incoming_type)) %}
    {% endfor %}
    {{ return(lines + ['  ' ~ hindsight._full_refresh_caution()]) }}
{% endmacro %}


{% macro _column_cast(name, type) %}
    {% set folding = hindsight._traits().unquoted_names %}
    {% set spellings = {'kept': name, 'lower': name | lower, 'upper': name | upper} %}
    {% set is_plain = modules.re.match('[A-Za-z_][A-Za-z0-9_]*$', name) and name == spellings[folding] %}
    {% set bare = name | lower if folding == 'upper' else name %}
    {% set column = bare if is_plain and not hindsight._is_reserved(name) else hindsight._quote(name) %}
    {{ return(hindsight._warehouse('cast_to_write')(column, type) ~ ' as ' ~ column) }}
{% endmacro %}


{# The end of a sentence that lists what goes when dbt retypes columns, or none. #}
{% macro _dropped_text(table, findings) %}
    {% set names = findings | selectattr('is_retyped') | map(attribute='name') | list %}
    {% set dropped = hindsight._warehouse('dropped_by_retyping')(table, names) if names else [] %}
    {{ return(hindsight._list_text(dropped, 10) ~ '.' if dropped else none) }}
{% endmacro %}
