{% macro _marts_command() %}
    {{ return(hindsight._dbt_command('run', '--select package:hindsight')) }}
{% endmacro %}
