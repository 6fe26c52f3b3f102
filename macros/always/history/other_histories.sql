{# A changed +schema moves the history's place, but never its table. These macros find what was left behind. #}

{#
    The history tables in this target's schemas that hold runs of the project in `environment`, each with its `table`
    and `last_recorded_at`, newest first. `usual` is where the history is expected.
#}
{% macro _recorded_histories(usual, environment) %}
    {% set histories = [] %}
    {% for schema in hindsight._target_schemas(usual) %}
        {% set table = hindsight._history_table({'database': usual.database, 'schema': schema}) %}
        {% if hindsight._find_relation(table) and hindsight._may('select', table) %}
            {% set time = hindsight._last_recorded_at(table, environment) %}
            {% do histories.append({'table': table, 'last_recorded_at': time}) if time %}
        {% endif %}
    {% endfor %}
    {{ return(histories | sort(attribute='last_recorded_at', reverse=true) | list) }}
{% endmacro %}


{#
    Those that exist, and that the project builds into or that are named after the target's. With the target schema
    dbt, dbt_alice_hindsight is another target's.
#}
{% macro _target_schemas(usual) %}
    {% set prefix = target.schema | lower ~ '_' %}
    {% set named = [usual.schema | lower, 'hindsight', prefix ~ 'hindsight'] + hindsight._project_schemas() %}
    {% set schemas = [] %}
    {% for schema in hindsight._warehouse('list_schemas')(usual) if modules.re.match('\\w+$', schema) %}
        {% set name = schema | lower %}
        {% if name in named or ((name ~ '_').startswith(prefix) and not name.endswith('_hindsight')) %}
            {% do schemas.append(schema) %}
        {% endif %}
    {% endfor %}
    {{ return(schemas) }}
{% endmacro %}


{# The schemas that the project builds into, in lower case. #}
{% macro _project_schemas() %}
    {{ return(hindsight._buildable_nodes() | map(attribute='schema') | map('lower') | list) }}
{% endmacro %}


{# A table that holds only runs that died was started by a failure handler that looked in the wrong place. #}
{% macro _last_recorded_at(table, environment) %}
    {% set sql %}
        select max(recorded_at) as last_recorded_at
        from {{ hindsight._history_rows(table, hindsight._inspect_table(table)) }}
        where {{ hindsight._is_recorded_run() }} and {{ hindsight._in_project() }}
            and lower(environment) = {{ hindsight._text_literal(environment | lower) }}
    {% endset %}
    {{ return(hindsight._time_text(hindsight._query(sql)[0].last_recorded_at)) }}
{% endmacro %}


{# A sentence for each history beside `table`. #}
{% macro _other_history_notes(table, environment) %}
    {% set notes = [] %}
    {% for other in hindsight._recorded_histories(table, environment) if other.table | lower != table | lower %}
        {% do notes.append(
            other.table ~ ' also has runs of ' ~ environment ~ ', up to '
            ~ hindsight._minute_text(other.last_recorded_at) ~ ', which the marts and alerts do not see.'
        ) %}
    {% endfor %}
    {{ return(notes) }}
{% endmacro %}


{% macro _other_history_cure() %}
    {{ return("if they are this target's, set the package's +schema back, or insert them into the new table.") }}
{% endmacro %}


{% macro _say_new_history(table) %}
    {% set others = hindsight._other_history_notes(table, hindsight._environment()) %}
    {% set cure = ['To fix: ' ~ hindsight._other_history_cure()] if others else [] %}
    {% do hindsight._say((['started a new history in ' ~ table ~ '.'] + others + cure) | join(' ')) %}
{% endmacro %}
