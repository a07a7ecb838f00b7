"""Has its controller seen my latest change, and did it work?"""
