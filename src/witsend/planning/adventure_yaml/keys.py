"""The keys of a scenario file, with the help that the schema shows for each."""

from witsend.adventure.model import MAX_STEPS
from witsend.core.fields import About, Field
from witsend.core.limits import MAX_PARTY

ADVENTURE_KEYS = {
    "title": "What reports call the adventure",
    "choices": "How the GM and the players would decide",
    "gap": "Plain waiting after every step: 10m unless given, and 0 for none",
    "stop_at": "A character is left as they are after the step in which they reach this milestone",
    "end_when": "Once this holds after a step, nothing more happens, as in {reached: collapse, by: anyone}",
    "reactions": "What everyone else takes when a character first reaches a milestone",
    "whole_names": "Steps name characters in full, so the start of a name never stands for it",
    "horrors": "Events by name, for steps to use; or files that hold them",
    "steps": "What happens, in order",
}
SCENARIO_KEYS = {
    "rules": "The rule set, or the path of a rule file. Without it, the campaign's",
    "options": "The rule set's options",
    "tables": "Roll tables that take the place of the rule set's and the campaign's; or files that hold them",
    "party": "Who goes in. Without it, the campaign's characters as they stand",
} | ADVENTURE_KEYS

EVENT_KEYS = {
    "do": "The event",
    "use": "A saved horror. Fields given beside it take the place of its own",
    "begin": "An ordeal that stands from here on, beside whatever else happens",
    "end": "The standing ordeal that stops here",
}
BRANCH_KEYS = {
    "steps": "The steps of a group",
    "one_of": "Exactly one of these steps or groups. Those with no chance share what the others leave",
}
SHARED_KEYS = {
    "label": "What reports call this",
    "who": "Those who take part: names, {random: N}, {lowest: COUNTER} or {highest: COUNTER}. The others wait",
    "chance": "That it happens, as one roll for the party: 0.3 or 30%",
    "if": "A party test, made as the step begins, as in {reached: shock, by: 2}",
    "else": "Steps for when 'chance' or 'if' fails",
    "repeat": "How many times: a number, or dice that are rolled once for the party",
}
PERSONAL_KEYS = {
    "for": "Fields that differ for one character, by name",
    "when": "Only for someone whose counters are all like this, as in {sp: '< 5'}",
    "chance_each": "That it happens, as a roll for each character. Whoever skips it waits",
}
STEP_KEYS = EVENT_KEYS | SHARED_KEYS | PERSONAL_KEYS
GROUP_KEYS = BRANCH_KEYS | SHARED_KEYS

TEST_KEYS = {"reached": "A milestone", "by": "anyone, everyone, nobody, a number for at least that many, or a name"}
REACTION_KEYS = {"reached": "A milestone", "others": "The event that everyone else in play takes"}
PICK_KEYS = {
    "random": "This many of those in play, each as likely",
    "lowest": "Whoever in play has this counter lowest",
    "highest": "Whoever in play has this counter highest",
}

REPEAT = Field("repeat", "dice", About(SHARED_KEYS["repeat"], 0, MAX_STEPS, kind="dice"), 1, required=False)
HEADCOUNT = Field("the number of characters", "number", About("How many of the party", 1, MAX_PARTY), 1, required=False)
