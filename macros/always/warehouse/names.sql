{# Names of relations and types, on any warehouse. #}

{# A relation's database, schema or identifier as the catalog spells it. #}
{% macro _stored_name(relation, part) %}
    {% set names = {'database': relation.database, 'schema': relation.schema, 'identifier': relation.identifier} %}
    {% set alone = relation.include(
        database=part == 'database', schema=part == 'schema', identifier=part == 'identifier'
    ) %}
    {% set is_quoted = alone.render()[:1] in ['"', '`'] %}
    {% set folding = 'kept' if is_quoted else hindsight._traits().unquoted_names %}
    {% if folding == 'kept' or not names[part] %}
        {{ return(names[part]) }}
    {% endif %}
    {{ return(names[part] | lower if folding == 'lower' else names[part] | upper) }}
{% endmacro %}


{% macro _stored_names(relation) %}
    {% set names = {} %}
    {% for part in ['database', 'schema', 'identifier'] %}
        {% do names.update({part: hindsight._stored_name(relation, part)}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{# Equal for all spellings that could reach one schema. #}
{% macro _schema_key(names) %}
    {{ return((names.database ~ '.' ~ names.schema[:hindsight._traits().max_name_bytes]) | lower) }}
{% endmacro %}


{# stem ~ suffix, with the stem cut where the warehouse would otherwise cut the suffix, silently. #}
{% macro _fit_name(stem, suffix) %}
    {% set room = hindsight._traits().max_name_bytes - suffix | length %}
    {% for length in range([stem | length, room] | min, 0, -1) %}
        {% if hindsight._max_bytes(stem[:length]) <= room %}
            {{ return(stem[:length] ~ suffix) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# "database.schema", or just the schema where dbt names no database. #}
{% macro _schema_text(names) %}
    {{ return([names.database, names.schema] | select | join('.')) }}
{% endmacro %}


{# The relation with just these stored names. Only newer versions of dbt escape a quote mark in one. #}
{% macro _exact_table(names) %}
    {% set parts = [names.database, names.schema, names.identifier] %}
    {% for name in parts | select if modules.re.search('["`\\\\\\x00-\\x1f]', name) %}
        {% do hindsight._fail(
            'the name ' ~ name ~ ' holds a quote mark, backslash or control character,'
            ~ ' which cannot be quoted safely. Rename it.'
        ) %}
    {% endfor %}
    {% set format = names.get('format_fields') or {} %}
    {% set table = api.Relation.create(
        database=names.database, schema=names.schema, identifier=names.identifier, type='table', **format
    ) %}
    {{ return(table.quote(database=true, schema=true, identifier=true)) }}
{% endmacro %}


{# Whether some warehouse reserves the word. Only those that people use as column names are listed. #}
{% macro _is_reserved(name) %}
    {% set words = 'all any array asc at both by case check collate column constraint create current current_date'
        ~ ' current_time current_user default desc end except false fetch for from full grant group groups hash in'
        ~ ' increment interval is issue join left like limit lookup new no null of offset on order organization'
        ~ ' partition primary range references right row rows sample schema select set some start table to trigger'
        ~ ' true union unique update user using values view when where window with' %}
    {{ return(name | lower in words.split()) }}
{% endmacro %}


{# A type as people write it. What stands in quotes keeps its case. #}
{% macro _show_type(type) %}
    {% set name = type if modules.re.search('["\']', type) else type | lower %}
    {{ return(name | replace('character varying', 'varchar') | replace(' without time zone', '')) }}
{% endmacro %}
