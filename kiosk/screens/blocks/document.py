"""A document beside its transcription."""

from collection.design.colour import QUIET
from collection.model.blocks import DocumentBlock
from kiosk.render import images
from kiosk.screens.blocks.block_sheet import BlockSheet
from kiosk.screens.object_sheets import ZOOM_BUTTONS
from kiosk.widgets.reading import Block, Paragraph
from kiosk.widgets.theme import BUTTON, CAPTION, SMALL


class DocumentSheet(BlockSheet[DocumentBlock]):
    figure_share = 0.45

    def draw(self) -> None:
        block, heading = self.block, self.words.say("Transcription")
        told: list[Block] = [
            Paragraph(block.text, heading, heading_style=CAPTION, heading_colour=self.accent)
        ]
        told += [Paragraph(block.credit, style=SMALL, colour=QUIET)] if block.credit else []
        if not (path := self.exhibit.picture(block.picture)):
            self.lay_text(self.title, told)
            return
        frame, beside = self.lay_beside(max(0.7, images.aspect(path)), 700)
        foot, frame = frame.cut_bottom(BUTTON, 16)
        self.lay_zoom(path, block.alt or self.title, frame)
        self.read(beside, told)
        self.zoom_buttons(foot.centred(w=ZOOM_BUTTONS))
