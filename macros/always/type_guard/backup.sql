{# Keeps the incoming rows and undoes all else that the node has done. Returns the sentence that says where they are. #}
{% macro _back_up(table, rows, comparison, findings) %}
    {% if not comparison.total %}
        {{ return('There were no incoming rows to back up.') }}
    {% endif %}

    {% set limit = hindsight._node_setting('hindsight_backup_max_rows', model) %}
    {% set misfits_first = 'case when ' ~ findings | map(attribute='misfit') | join(' or ') ~ ' then 0 else 1 end' %}
    {% set cap = 'order by ' ~ misfits_first ~ ' limit ' ~ limit if comparison.total > limit else '' %}
    {% set carried = hindsight._warehouse('carry_across_rollback')(rows, comparison.columns, cap) %}

    {% set backup = hindsight._free_backup_table(table) %}
    {% set may_create = 'create' not in backup.catalog_entry.denied %}
    {% set failure = hindsight._create_backup(backup, carried.query) if may_create else none %}
    {% for sql in carried.afterwards %}
        {% do hindsight._execute(sql) %}
    {% endfor %}

    {% if not may_create %}
        {% set schema = backup.table.without_identifier() %}
        {{ return('There is no backup, because this role may not create tables in ' ~ schema ~ '.') }}
    {% elif failure %}
        {{ return('There is no backup, because ' ~ failure.reason) }}
    {% elif carried.is_capped and cap %}
        {{ return(
            'The backup was cut to ' ~ hindsight._number_text(limit) ~ ' of the incoming rows'
            ~ ' (hindsight_backup_max_rows), those that do not fit first. They are in ' ~ backup.table ~ '.'
        ) }}
    {% endif %}
    {{ return('The incoming rows are in ' ~ backup.table ~ '.') }}
{% endmacro %}


{# Returns none, or the failure. #}
{% macro _create_backup(backup, query) %}
    {% if not backup.catalog_entry.has_schema %}
        {% do hindsight._warehouse('create_private_schema')(backup.table) %}
    {% endif %}
    {% set comment = hindsight._text_literal(hindsight._backup_mark(hindsight._environment())) %}
    {% set create = hindsight._warehouse('create_commented_table')(backup.table, query, comment) %}
    {% set failure = hindsight._warehouse('try_execute')(create) %}
    {% if not failure %}
        {% do hindsight._state('backups')[model.unique_id].append(backup.table | string) %}
    {% endif %}
    {{ return(failure) }}
{% endmacro %}


{# A `table` and its `catalog_entry`. A name that another thread or table has taken gets a number after the time. #}
{% macro _free_backup_table(model_table) %}
    {% set time = modules.re.sub('[-:]', '', hindsight._clock()[:19]) | replace(' ', '_') %}
    {% set stem = modules.re.sub('\\W', '_', model_table.identifier) %}
    {% set claims = hindsight._state('backup names') %}
    {% for number in range(1, 1000) %}
        {% set name = hindsight._fit_name(stem, '__dbt_tmp_backup_' ~ time ~ ('_' ~ number if number > 1 else '')) %}
        {% if claims.setdefault(name | lower, thread_id) == thread_id %}
            {% set table = hindsight._private_table(name) %}
            {% set catalog_entry = hindsight._inspect_table(table) %}
            {% if not catalog_entry.columns %}
                {% do claims.update({name | lower: 'made'}) %}
                {{ return({'table': table, 'catalog_entry': catalog_entry}) }}
            {% endif %}
        {% endif %}
    {% endfor %}
{% endmacro %}
