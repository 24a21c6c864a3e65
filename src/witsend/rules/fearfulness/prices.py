"""What the traits of these rules cost (F11, G11)."""

from typing import Annotated

from witsend.core.fields import About
from witsend.core.prices import Price, Purchase
from witsend.rules.fearfulness.character import Sheet
from witsend.rules.gurps.pricing import Percentage, fright_trait_costs, itemised_price, modified_price
from witsend.rules.gurps.sheet import MAX_SCORE

POINTS_A_LEVEL = 3


class CosmicFearlessness(Purchase, frozen=True, kw_only=True):
    """A bonus to cosmic fright checks, at 3 points a level."""

    levels: Annotated[int, About("How many levels", 1, MAX_SCORE, common=True)] = 1
    modifiers: Annotated[tuple[Percentage, ...], About("Enhancements and limitations, as in 'Pact -10%'")] = ()

    def price(self) -> Price:
        return modified_price(f"Cosmic Fearlessness {self.levels}", POINTS_A_LEVEL * self.levels, self.modifiers)


def sheet_price(sheet: Sheet) -> Price:
    bought_off = sheet.fearfulness - sheet.disadvantage
    return itemised_price(
        fright_trait_costs(sheet)
        | {
            f"Fearfulness bought off {bought_off}": 2 * bought_off,
            f"Cosmic Fearlessness {sheet.cosmic_fearlessness}": POINTS_A_LEVEL * sheet.cosmic_fearlessness,
        }
    )
