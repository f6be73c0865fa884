"""FETILDA's head in PyTorch, as the authors' code has it, with a linear output."""

import torch
from torch.nn.utils import rnn


class Head(torch.nn.Module):
    def __init__(self, width, numbers, divides):
        super().__init__()
        self.lstm = torch.nn.LSTM(width, width, bidirectional=True)
        self.hidden = torch.nn.Linear(width, 600)
        self.dropout = torch.nn.Dropout(0.1)
        self.output = torch.nn.Linear(numbers + 600, 1)
        self.divides = divides

    def forward(self, chunks, lengths, numbers, packs=True):
        """`chunks` is [steps, texts, width]. Without packing it is quicker, but the LSTM reads the padding."""
        if packs:
            packed, (final, _) = self.lstm(rnn.pack_padded_sequence(chunks, lengths, enforce_sorted=False))
            outputs = rnn.pad_packed_sequence(packed)[0]
        else:
            outputs, (final, _) = self.lstm(chunks)
        scores = (sum(outputs.chunk(2, -1)) * final.sum(0)).sum(-1)
        attention = scores.masked_fill(torch.arange(len(chunks))[:, None] >= lengths, -torch.inf).softmax(0)
        document = (attention[..., None] * chunks).sum(0) / (lengths[:, None] if self.divides else 1)
        features = self.dropout(torch.nn.functional.leaky_relu(self.hidden(document)))
        return self.output(torch.cat([numbers, features], 1))[:, 0], attention.T, features
