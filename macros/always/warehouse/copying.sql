{# Steps that several warehouses' copy_table share. #}

{% macro _drop_statement(relation, listed) %}
    {{ return('drop ' ~ ('table' if listed.is_table else listed.type | lower) ~ ' ' ~ relation) }}
{% endmacro %}


{# Where no transaction can undo the drop, a clone under another name first shows that cloning works. #}
{% macro _clone_after_trial(create, from, to, drop_existing) %}
    {% set trial = hindsight._scratch_table(to, 'trial') %}
    {{ return([
        create ~ ' ' ~ trial ~ ' clone ' ~ from,
        drop_existing,
        create ~ ' ' ~ to ~ ' clone ' ~ from,
        'drop table ' ~ trial,
    ]) }}
{% endmacro %}
