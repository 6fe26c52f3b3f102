{# Steps that several warehouses' copy_table share. #}

{% macro _drop_statement(relation, listed) %}
    {{ return('drop ' ~ ('table' if listed.is_table else listed.type | lower) ~ ' ' ~ relation) }}
{% endmacro %}


{# Where no transaction can undo the drop, a clone under another name first shows that cloning works. #}
{% macro _clone_after_trial(create, source, to, drop_existing) %}
    {% set trial = hindsight._scratch_table(to, 'trial') %}
    {{ return([
        create ~ ' ' ~ trial ~ ' ' ~ source,
        drop_existing,
        create ~ ' ' ~ to ~ ' ' ~ source,
        'drop table ' ~ trial,
    ]) }}
{% endmacro %}
