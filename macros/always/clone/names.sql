{# The parts of a dotted name without their quotes, or an error if their number is not one of `counts`. #}
{% macro _name_parts(argument, text, counts, takes) %}
    {% set parts = [] %}
    {% for part in modules.re.findall('"[^"]*"(?=\\s*(?:\\.|$))|[^.\\s][^.]*', text | replace('`', '')) %}
        {% do parts.append(modules.re.sub('^"(.*)"$', '\\1', part | trim)) %}
    {% endfor %}
    {% if parts | length not in counts or '' in parts %}
        {% do hindsight._fail(argument ~ ' takes ' ~ takes ~ ', but got "' ~ text ~ '".') %}
    {% endif %}
    {{ return(parts) }}
{% endmacro %}


{% macro _schema_argument(argument, text) %}
    {{ return(hindsight._name_parts(argument, text, [1], 'one name (a database goes in from_database)')[0]) }}
{% endmacro %}


{# A relation, or "schema.table" or "database.schema.table", as stored names. #}
{% macro _table_names(argument, table) %}
    {% if table and table is not string and table.identifier %}
        {{ return(hindsight._stored_names(table)) }}
    {% endif %}

    {% set text = hindsight._read_value(argument, table, {'kind': 'text', 'required': true}) %}
    {% set typed = hindsight._name_parts(argument, text, [2, 3], 'schema.table or database.schema.table') %}
    {% set parts = ([target.get('database')] + typed)[-3:] %}
    {% set relation = api.Relation.create(database=parts[0], schema=parts[1], identifier=parts[2]) %}
    {% set names = hindsight._stored_names(relation) %}
    {% for part, name in zip(['database', 'schema', 'identifier'], parts) if '"' ~ name ~ '"' in text %}
        {% do names.update({part: name}) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro _database_name(text) %}
    {{ return(hindsight._table_names('from_database', text ~ '.any.any').database if text else none) }}
{% endmacro %}


{% macro _show_table(names) %}
    {% set database = names.database ~ '.' if names.database | lower != target.get('database') | lower else '' %}
    {{ return(database ~ names.schema ~ '.' ~ names.identifier) }}
{% endmacro %}


{# The listed table with these names, or none. Another letter case counts, unless `exactly`. #}
{% macro _find_table(names, exactly=false) %}
    {% set table = hindsight._listed_table(names) %}
    {% if table %}
        {{ return(table) }}
    {% endif %}

    {% set similar = hindsight._tables_by_name(names).get(names.identifier | lower, []) %}
    {% if not similar or (exactly and not hindsight._traits().tables_ignore_case) %}
        {{ return(none) }}
    {% elif similar | length > 1 %}
        {% do hindsight._fail(
            'several tables differ from ' ~ hindsight._show_table(names) ~ ' only in letter case.'
            ~ ' Spell it as it is stored.'
        ) %}
    {% endif %}
    {{ return(similar[0]) }}
{% endmacro %}
